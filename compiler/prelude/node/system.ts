// `node:os` and `node:tty`, which libraries ask as they load. A module knows nothing of its machine or its terminal.

import { throwUnsupported } from "../language/failures.ts";

function unknown(): never {
  throwUnsupported("Asking about the machine or the terminal");
}

export const osModule = {
  EOL: intrinsic.enumerable("\n"),
  endianness: intrinsic.enumerable((): string => "LE"),
  arch: unknown,
  availableParallelism: unknown,
  cpus: unknown,
  freemem: unknown,
  homedir: unknown,
  hostname: unknown,
  loadavg: unknown,
  machine: unknown,
  networkInterfaces: unknown,
  platform: unknown,
  release: unknown,
  tmpdir: unknown,
  totalmem: unknown,
  type: unknown,
  uptime: unknown,
  userInfo: unknown,
  version: unknown,
};

export const ttyModule = {
  isatty: intrinsic.enumerable((_descriptor: unknown): boolean => false),
  ReadStream: unknown,
  WriteStream: unknown,
};
