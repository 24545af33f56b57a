import assert from "node:assert/strict";
import { linkTo, medlar } from "./browser.ts";
import { type Playground, scenario } from "./playground.ts";

/** The size of the picture, and the red, green and blue of each pixel that was drawn. */
function picture({ page }: Playground, index = 0) {
  return page.locator("canvas").nth(index).evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const rgba = canvas.getContext("2d")!.getImageData(0, 0, width, height).data;
    return { width, height, samples: [...rgba].filter((_, index) => index % 4 < 3) };
  });
}

function adler32(bytes: number[]): number {
  let [a, b] = [1, 0];
  for (const byte of bytes) [a, b] = [(a + byte) % 65521, (a + byte + b) % 65521];
  return b * 65536 + a;
}

async function stillWorks(it: Playground): Promise<void> {
  await it.write("console.log('alive');");
  await it.press("Run");
  assert.equal(await it.text(".transcript"), "alive\n");
}

scenario("running: the ray tracer's picture at 320×180 has the command line's checksum", async (it) => {
  await it.open();
  await it.page.getByLabel("Width", { exact: true }).fill("320");
  await it.settled();
  const expected = medlar(["run", "www/examples/raytracer.ts", "320"]).toString();
  assert.equal(await it.text(".stdout"), expected);
  const { width, height, samples } = await picture(it);
  assert.equal(`image ${width}x${height}\nadler32 ${adler32(samples)}\n`, expected);
  assert.equal(await it.text("figcaption"), `320 × 180 · Adler-32 ${adler32(samples)}`);
  for (const figure of ["Module", "Compile", "Run", "Peak memory"]) {
    assert.match(await it.text(`[data-figure="${figure}"] dd`), /^[\d.]+ (KB|MB|ms|s)$/);
  }
});

scenario("running: pictures are found among text, however they are cut up", async (it) => {
  const printed =
    "before\nP3\n# a comment\n2 1\n15\n15 0 0  0 5 15\nP3 is not a picture\nP6 1 1 65535\n~~AA00P3 1 1 9 9 9 0";
  await it.open(linkTo(`for (const letter of ${JSON.stringify(printed)}) process.stdout.write(letter);`));
  await it.press("Run");
  assert.equal(await it.text(".stdout"), "before\nP3 is not a picture\n");
  assert.deepEqual(await picture(it, 0), { width: 2, height: 1, samples: [255, 0, 0, 0, 85, 255] });
  assert.deepEqual((await picture(it, 1)).samples, [126, 65, 48]);
  assert.deepEqual((await picture(it, 2)).samples, [255, 255, 0]);
});

scenario("running: a program gets arguments and input, and its streams are shown in order, as text", async (it) => {
  await it.open(
    linkTo(`import { readFileSync } from "node:fs";
      console.log(process.argv.slice(2));
      console.error("<img src=x onerror=alert(1)>");
      console.log(readFileSync(0, "utf8"));
      process.exitCode = 3;`),
  );
  await it.page.getByLabel("Arguments").fill(`one "two é"`);
  await it.button("Input").click();
  await it.page.getByLabel("Standard input").fill("<b>🍐</b>");
  await it.press("Run");
  const shown = "[ 'one', 'two é' ]\n<img src=x onerror=alert(1)>\n<b>🍐</b>\nExited with code 3";
  assert.equal(await it.text(".transcript"), shown);
  assert.equal(await it.text(".stderr"), "<img src=x onerror=alert(1)>\n");
  assert.equal(await it.page.locator(".transcript :is(img, b)").count(), 0);
});

scenario("running: output streams, and Stop ends an endless loop", async (it) => {
  await it.open(linkTo("console.log('started');\nfor (;;) {}"));
  await it.button("Run").click();
  await it.sees(".stdout", "started");
  const worker = it.page.workers().find((worker) => worker.url().includes("runner"));
  const closed = new Promise((resolve) => worker!.once("close", resolve));
  await it.button("Stop").click();
  await it.sees(".ending", "Stopped");
  await closed;
  await stillWorks(it);
});

for (const [kind, flood] of [
  ["long lines", "console.log('x'.repeat(999), i);"],
  ["both streams", "console.log(i); console.error(i);"],
]) {
  scenario(`running: a flood of ${kind} is cut off`, async (it) => {
    await it.open(linkTo(`for (let i = 0; ; i++) { ${flood} }`));
    await it.press("Run");
    await it.sees(".ending", "printed more than the page can hold");
    await it.sees(".omission", "Earlier output is not shown");
    assert((await it.text(".transcript")).length < 110_000);
    await stillWorks(it);
  });
}

scenario("running: exhausted memory and an overflowing stack end only the program", async (it) => {
  await it.open(linkTo("const kept = [];\nfor (;;) kept.push(new Uint8Array(1 << 29));"));
  await it.press("Run");
  assert.match(await it.text(".transcript"), /(out of memory|allocation failed)[^]*Exited with code 1/);
  await it.write("const f = (n: number): number => f(n + 1) + f(n + 2);\nconsole.log(f(0));");
  await it.press("Run");
  assert.match(await it.text(".stderr"), /^Uncaught RangeError: Maximum call stack/);
  await stillWorks(it);
});
