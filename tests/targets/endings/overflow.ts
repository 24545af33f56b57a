function ping(n: number): number {
  return pong(n + 1) + 1;
}
function pong(n: number): number {
  return ping(n + 1) + 1;
}
console.log("out");
console.log(ping(0));
