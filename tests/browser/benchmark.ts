// How long the playground takes to compile an example again after an edit, by its own figure.
//
// Usage: ./x playground --bench [EXAMPLE]

import { launch } from "./browser.ts";

const EDITS = 15;

const example = process.argv[2] ?? "raytracer";
const site = await launch();
try {
  const page = await site.newPage();
  const compileTime = async () => {
    await page.locator(".status[data-state=compiled]").waitFor();
    const [figure, unit] = (await page.locator("[data-figure=Compile] dd").innerText()).split(" ");
    return Number(figure) * (unit === "s" ? 1000 : 1);
  };
  await page.goto(`${site.address}#example=${example}`);
  const first = await compileTime();
  await page.locator(".editor .cm-content").press("ControlOrMeta+End");
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await page.keyboard.insertText(`console.log("edit ${edit}");\n`);
    times.push(await compileTime());
  }
  console.log(`first compilation: ${first} ms`);
  console.log(`edits: ${times.join(" ")} ms`);
  console.log(`median: ${times.toSorted((a, b) => a - b)[EDITS >> 1]} ms`);
} finally {
  await site.close();
}
