const fs = require("fs");

const start = new Uint8Array(6);
console.log(fs.readSync(0, start, 1, 3), fs.readSync(0, start, { offset: 4 }), start);
const rest = fs.readFileSync(0);
console.log(rest.length, rest.subarray(-4), fs.readFileSync(0, { encoding: "hex" }));
fs.writeSync(1, "text\n");
fs.writeSync(2, Buffer.from("-bytes\n"), 1);
fs.writeFileSync(1, "6865780a", "hex");
