// The sizes at which printing and parsing change their method.

let checksum = 0;
function note(text: string): void {
  for (let at = 0; at < text.length; at++) checksum = (Math.imul(checksum, 31) + text.charCodeAt(at)) | 0;
}

const integers = [0, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 2, 2 ** 32 - 1, 2 ** 53];
for (let power = 1; power < 1e11; power *= 10) integers.push(power - 1, power, power * 2 + 1);
for (const integer of integers.flatMap((it) => [it, -it])) {
  for (const radix of [2, 3, 8, 10, 16, 32, 36]) note(`${integer.toString(radix)} ${parseInt(integer.toString(radix), radix)}`);
}
console.log(checksum, [-2147483648, -100000000, 1000000007, 99999999].join());

for (let n = 0; n < 3000; n++) {
  const value = (n % 2 === 0 ? n / 8 : -n / 1000) * 10 ** ((n % 29) - 14);
  for (const digits of [0, 1, 2, 7, 19, 20]) note(`${value.toFixed(digits)} ${Number(value.toFixed(digits))}`);
}
console.log(checksum, (0.5).toFixed(0), (2.5).toFixed(0), (1.005).toFixed(2), (-0.001).toFixed(2), (9.995).toFixed(2));
