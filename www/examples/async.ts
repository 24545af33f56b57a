// Promises, timers and async generators run as in Node.
// Output appears as it is printed.

const sleep = (milliseconds: number) => new Promise((wake) => setTimeout(wake, milliseconds));

async function ripen(fruit: string, days: number): Promise<string> {
  await sleep(days * 50);
  if (days > 20) throw new Error(`the ${fruit} went bad`);
  console.log(`the ${fruit} is ripe after ${days} days`);
  return fruit;
}

async function* countdown(from: number): AsyncGenerator<number> {
  for (let left = from; left > 0; left--) {
    yield left;
    await sleep(300);
  }
}

for await (const left of countdown(3)) console.log(`${left}…`);

const harvest = await Promise.allSettled([
  ripen("medlar", 18),
  ripen("plum", 4),
  ripen("pear", 24),
  ripen("fig", 10),
]);
console.log(
  harvest.map((result) => (result.status === "fulfilled" ? result.value : result.reason.message)),
);
