// The two custom sections with which a module ends: see host-shims/imports/src/seal.rs.

import { adler32Of } from "./adler32.ts";
import { CHECKSUM_HEADER, VERSION, VERSION_HEADER } from "./table.ts";

/** Throws unless the module is whole, and was built for this version of the interface. */
export function checkSeal(wasm: Uint8Array): void {
  if (sealedNumber(wasm, wasm.length, CHECKSUM_HEADER) !== adler32Of(wasm.subarray(0, -4))) {
    throw new Error("the module is damaged: its checksum does not match its contents");
  }
  const version = sealedNumber(wasm, wasm.length - CHECKSUM_HEADER.length - 4, VERSION_HEADER);
  if (version !== VERSION) {
    throw new Error(
      `the module was built for host interface ${version}, and this host has ${VERSION}: rebuild it from source`,
    );
  }
}

function sealedNumber(wasm: Uint8Array, end: number, header: number[]): number {
  const start = end - 4 - header.length;
  if (!header.every((byte, index) => wasm[start + index] === byte)) {
    throw new Error("the module is damaged, or was not built by medlar: it has no checksum");
  }
  return new DataView(wasm.buffer, wasm.byteOffset).getUint32(end - 4, true);
}
