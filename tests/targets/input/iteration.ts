const chunks: Buffer[] = [];
for await (const chunk of process.stdin) chunks.push(chunk);
const all = Buffer.concat(chunks);
console.log(all.length, all.subarray(-4), process.stdin.readableEnded);
