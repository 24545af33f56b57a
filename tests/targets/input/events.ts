let text = "";
console.log(process.stdin.isPaused(), process.stdin.readableFlowing);
process.stdin.setEncoding("utf8");
process.stdin.once("data", () => {
  process.stdin.pause();
  setTimeout(() => process.stdin.resume(), 2);
});
process.stdin.on("data", (chunk) => (text += chunk));
process.stdin.on("end", () => console.log(text.length, text.includes("\ufffd"), text.slice(-9), process.stdin.readableEnded));
