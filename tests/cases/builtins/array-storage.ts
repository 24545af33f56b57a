// Popping and bulk copies, for each way in which elements are stored, with holes and far-out elements.
function exercise<T>(make: (i: number) => T, show: (value: T) => unknown): void {
  const stack: T[] = [];
  for (let i = 0; i < 3000; i++) stack.push(make(i), make(i + 1));
  for (let i = 0; i < 1000; i++) stack.pop();
  const copy = stack.slice(100).concat(stack);
  for (let i = 0; i < 50; i++) copy.push(make(i));
  while (stack.length > 1) stack.pop();
  stack.length = 3;
  console.log(copy.length, show(copy[4899]), show(copy[4900]), show(copy.pop()!), stack.pop(), stack.length, 1 in stack);
}
exercise((i) => i & 1023, (n) => n);
exercise((i) => i / 4, (n) => n);
exercise((i) => i % 3 === 0, (flag) => flag);
exercise((i) => ({ i }), (box) => box.i);
exercise((i) => (i % 2 ? "s" + i : i), (value) => value);

const gappy = Array.from({ length: 40 }, (_, i) => i);
delete gappy[30];
gappy[5000] = 7;
console.log(gappy.slice(10), ["mixed"].concat(gappy as any).length, gappy.pop(), gappy.pop(), gappy.length);

const lying = Object.defineProperty(new Uint8Array(2), "length", { value: 4 });
console.log(Array.prototype.join.call(Array.prototype.fill.call(lying, 9)), Array.prototype.slice.call(lying));
