function attempt(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error: any) {
    console.log(error.name);
  }
}

const buffer = new ArrayBuffer(8, { maxByteLength: 32 });
const tracking = new Uint16Array(buffer, 2);
const fixed = new Uint8Array(buffer, 4, 4).fill(7);
const tail = tracking.subarray(1);
const view = new DataView(buffer, 4);
for (const size of [8, 17, 6, 3, 12]) {
  buffer.resize(size);
  console.log(buffer.byteLength, tracking.length, tail.length, fixed.length, fixed.byteOffset, fixed[0], tracking[2]);
  attempt(() => view.byteLength);
  attempt(() => fixed.join());
  attempt(() => [...tail]);
}
attempt(() => buffer.resize(33));
attempt(() => new ArrayBuffer(8).resize(4));
console.log(buffer.resizable, buffer.maxByteLength, buffer.transferToFixedLength(2).resizable, buffer.detached);

// A length must not be remembered across the call that changes it.
function sumWhileShrinking(): number {
  const numbers = new Int32Array(new ArrayBuffer(4000, { maxByteLength: 4000 })).fill(1);
  let sum = 0;
  for (let i = 0; i < numbers.length; i++) {
    sum += numbers[i];
    if (i === 100) (numbers.buffer as ArrayBuffer).resize(800);
  }
  return sum;
}
function readAfterTransfer(): unknown[] {
  const local = new Float64Array(4);
  local[1] = 2.5;
  const moved = new Float64Array(local.buffer.transfer());
  local[1] = 9;
  return [local.length, local[1], 1 in local, moved[1]];
}
console.log(sumWhileShrinking(), readAfterTransfer());

const seen: unknown[] = [];
const doomed = Uint8Array.of(1, 2, 3);
const kept = Array.from({ length: 20000 }, (_, i) => doomed.subarray(i % 3)).slice(-2);
doomed.forEach((element, i) => seen.push(element, i === 0 && doomed.buffer.transfer(5).byteLength));
console.log(seen, kept.map((part) => part.length));
for (const action of [() => doomed.fill(0), () => doomed.buffer.slice(0), () => new Uint8Array(doomed), () => doomed.at(0)]) {
  attempt(action);
}
