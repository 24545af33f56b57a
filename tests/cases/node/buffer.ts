function attempt(action: () => unknown) {
  try { console.log(action()); } catch (error: any) { console.log(error.name, error.code, error.message); }
}
const bytes = Buffer.alloc(8, "ab");
const cases: (() => unknown)[] = [
  () => Buffer.from(1 as any), () => Buffer.alloc(-1), () => Buffer.from("a", "x" as any), () => Buffer.alloc(2).readUInt32BE(0),
  () => bytes.readUInt32BE(5), () => bytes.readUInt8(1.5), () => bytes.writeInt8(200), () => bytes.writeIntBE(2 ** 50, 0, 5),
  () => bytes.writeBigUInt64LE(-1n), () => Buffer.concat([1 as any]), () => bytes.fill("zz", "hex"), () => bytes.write("a", 9),
  () => [bytes.writeIntLE(-2.5, 1, 6), bytes.readIntLE(1, 6), bytes.readUintBE(1, 3), bytes.writeFloatBE(1.5, 4), bytes.readDoubleLE(), bytes.swap32()],
  () => [bytes.write("é😀€", 1), bytes.toString("utf8", 1, 7), bytes.copy(bytes, 2, 0, 4), bytes, bytes.compare(bytes, 0, 2, 2, 4)],
  () => ["YQ==YQ==", "Y", "Y Q\n!", "-_-_"].map((text) => Buffer.from(text, "base64")), () => [Buffer.alloc(52), Buffer.alloc(0)],
  () => [Buffer.from(new Uint16Array([1, 257])), Buffer.from(new ArrayBuffer(4), 1, 2).byteOffset, Buffer.from(bytes.toJSON()).equals(bytes)],
  () => [Buffer.concat([bytes, bytes], 10).lastIndexOf(bytes.subarray(0, 2), -2), bytes.map((byte) => byte & 1), Buffer.isBuffer(new Uint8Array())],
  () => Buffer.from([0xed, 0xa0, 0x80, 0xf0, 0x9f, 0x41, 0xe0, 0x80]).toString(), () => Buffer.from("\ud800"),
  () => atob("a"), () => atob("a*"), () => atob(" aG k= "), () => new TextDecoder("x"), () => [new TextDecoder("latin1"), new TextEncoder()],
  () => new TextDecoder("latin1").decode(Uint8Array.of(0x80, 0x9f, 0xe9)), () => new TextDecoder("utf-16").decode(Uint8Array.of(0xff, 0xfe, 0x41, 0, 0x3d, 0xd8, 1)),
];
cases.forEach(attempt);
