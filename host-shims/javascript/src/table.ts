// Generated from host-shims/imports/src/lib.rs, which documents it: `UPDATE=1 ./x test table_is_current`.

export const VERSION = 2;
export const VERSION_HEADER = [0, 11, 6, 109, 101, 100, 108, 97, 114];
export const CHECKSUM_HEADER = [0, 12, 7, 97, 100, 108, 101, 114, 51, 50];
export const MODULE = "medlar";
export const RECURSIVE = "recursive";
export const MEMORY = "memory";
export const START = "start";
export const LIBRARY_START = "medlar:start";
export const BYTES_ALLOCATED = "stat_bytes_allocated";
export const COLLECTIONS = "stat_collections";

export interface Imports {
  print(text: Uint8Array): void;
  print_err(text: Uint8Array): void;
  argument_count(): number;
  argument(index: number, buffer: Uint8Array): number;
  exit(code: number): void;
  fatal(message: Uint8Array): void;
  random_seed(): bigint;
  wall_clock(): number;
  monotonic_clock(): number;
  zone_offset(time: number): number;
  zone_is_utc(): number;
  wake_after(delay: number): void;
  read_input(source: number, waits: number, buffer: Uint8Array): number;
  wake_on_input(source: number): void;
}

export function bind(host: Imports, memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  const range = (address: number, length: number) => new Uint8Array(memory().buffer, address >>> 0, length >>> 0);
  return {
    print: (address: number, length: number) => host.print(range(address, length)),
    print_err: (address: number, length: number) => host.print_err(range(address, length)),
    argument_count: () => host.argument_count(),
    argument: (index: number, address: number, length: number) => host.argument(index >>> 0, range(address, length)),
    exit: (code: number) => host.exit(code),
    fatal: (address: number, length: number) => host.fatal(range(address, length)),
    random_seed: () => host.random_seed(),
    wall_clock: () => host.wall_clock(),
    monotonic_clock: () => host.monotonic_clock(),
    zone_offset: (time: number) => host.zone_offset(time),
    zone_is_utc: () => host.zone_is_utc(),
    wake_after: (delay: number) => host.wake_after(delay),
    read_input: (source: number, waits: number, address: number, length: number) => host.read_input(source >>> 0, waits >>> 0, range(address, length)),
    wake_on_input: (source: number) => host.wake_on_input(source >>> 0),
  };
}
