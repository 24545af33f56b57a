// UTF-8 takes ASCII in blocks. Runs of every length lie between the other characters, with every amount of room.

let checksum = 0;
const note = (values: Iterable<number>): void => {
  for (const value of values) checksum = (Math.imul(checksum, 31) + value) | 0;
};
const encoder = new TextEncoder();
const decoder = new TextDecoder();

for (const other of ["é", "€", "😀", "\ud83d"]) {
  const text = Array.from({ length: 20 }, (_, run) => "abcdefghijklmnopqrst".slice(0, run)).join(other);
  const bytes = encoder.encode(text);
  for (let room = 0; room <= bytes.length + 40; room++) {
    const target = Buffer.alloc(room + 20, 7);
    note([target.write(text, 0, room), ...target]);
    note(Array.from(decoder.decode(bytes.subarray(room % 5, room)), (character) => character.codePointAt(0)!));
  }
  console.log(checksum, bytes.length, decoder.decode(bytes) === text.toWellFormed());
}
