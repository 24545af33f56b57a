async function fail(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, 1));
  throw new TypeError("too late");
}
console.log("out");
fail();
