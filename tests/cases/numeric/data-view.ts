const bytes = new Uint8Array(12);
const view = new DataView(bytes.buffer, 1, 10);
console.log(view.byteOffset, view.byteLength, view.buffer === bytes.buffer, ArrayBuffer.isView(view), `${view}`);

for (const little of [false, true]) {
  view.setFloat64(1, -Math.PI, little);
  console.log(bytes.join(), view.getFloat64(1, little), view.getFloat32(2, little), view.getFloat16(3, little));
  console.log(view.getInt8(1), view.getUint8(1), view.getInt16(7, little), view.getUint16(7, little));
  console.log(view.getInt32(5, little), view.getUint32(5, little), view.getInt32(1), view.getUint32(1));
  view.setInt8(0, -2);
  view.setUint16(1, 0x12345, little);
  view.setInt32(3, -123456789.9, little);
  view.setFloat16(7, 0.1, little);
  console.log(bytes.join());
  view.setFloat32(6, 1e-40, little);
  console.log(bytes.join());
}

for (const attempt of [
  () => view.getInt32(7),
  () => view.setUint8(-1, 0),
  () => view.getInt8.call({}, 0),
  () => new DataView({} as any),
  () => new DataView(bytes.buffer, 13),
  () => new DataView(bytes.buffer, 4, 9),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(`${error}`);
  }
}
