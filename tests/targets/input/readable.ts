const pieces: string[] = [];
process.stdin.on("readable", () => {
  for (let piece; (piece = process.stdin.read(4)) !== null; ) pieces.push(piece.toString("hex"));
});
process.stdin.on("end", () => console.log(pieces.length, pieces.slice(-3)));
