// Compresses a log in each format, whole and streamed, and packs a ZIP archive.
import * as fflate from "fflate";
import { below, checksum, phrase, refused } from "./support.ts";

const digest = (bytes: Uint8Array): string => checksum(fflate.strFromU8(bytes, true));
const text = Array.from({ length: 8000 }, (_, n) => `${n} ${phrase(5)} took ${below(900)} ms`).join("\n");
const log = fflate.strToU8(text);
for (const level of [0, 1, 6, 9] as const) {
  const packed = fflate.deflateSync(log, { level });
  console.log(level, digest(packed), fflate.strFromU8(fflate.inflateSync(packed)) === text);
}
for (const packed of [fflate.gzipSync(log, { mtime: 0, filename: "log" }), fflate.zlibSync(log)]) console.log(digest(packed), digest(fflate.decompressSync(packed)));

let streamed = "";
const decoder = new fflate.DecodeUTF8((part) => { streamed += part; });
const gunzip = new fflate.Gunzip((chunk, isLast) => decoder.push(chunk, isLast));
const gzip = new fflate.Gzip({ mtime: 0 }, (chunk, isLast) => gunzip.push(chunk, isLast));
for (let at = 0; at < log.length; at += 50001) gzip.push(log.subarray(at, at + 50001), at + 50001 >= log.length);
console.log(streamed === text);

const archive = fflate.zipSync({ "log.txt": log, notes: { "梨.md": fflate.strToU8(phrase(200)), "raw.bin": [log.slice(0, 99), { level: 0 }] } }, { mtime: "2020-05-06T07:08:10Z" });
console.log(digest(archive), Object.entries(fflate.unzipSync(archive)).map(([name, bytes]) => `${name} ${digest(bytes)}`));
refused(() => fflate.gunzipSync(log));
refused(() => fflate.unzipSync(archive.subarray(0, 500)));
