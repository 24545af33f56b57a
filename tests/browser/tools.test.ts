import assert from "node:assert/strict";
import { linkTo } from "./browser.ts";
import { scenario } from "./playground.ts";

const SHAPES = `/** The area of a circle. */
function area(radius: number): number {
  return Math.PI * radius * radius;
}

function collatz(n: number): number {
  return n === 1 ? 0 : 1 + collatz(n % 2 === 0 ? n / 2 : 3 * n + 1);
}

console.log(area(process.argv.length), collatz(process.argv.length + 25));
`;

scenario("tools: hovering shows the doc comment and the signature", async (it) => {
  await it.open(linkTo(SHAPES));
  await it.editor.getByText("area", { exact: true }).last().hover();
  await it.sees(".hover-doc", "The area of a circle.");
  assert.match(await it.text(".hover-signature"), /area\(radius/);
});

scenario("tools: a quick fix is applied from the list or the keyboard, and can be undone", async (it) => {
  const source = "const total = 1;\nconsole.log(total, totl);";
  await it.open(linkTo(source));
  await it.page.locator(".fix").first().click();
  assert.equal(await it.source(), source.replace("totl", "total"));
  await it.page.keyboard.press("ControlOrMeta+z");
  await it.settled();
  assert.equal(await it.source(), source);
  await it.page.keyboard.press("F8");
  await it.page.keyboard.press("ControlOrMeta+.");
  assert.equal(await it.source(), source.replace("totl", "total"));
});

scenario("tools: every echo is removed", async (it) => {
  await it.open("#example=echo");
  assert.match(await it.text(".stderr"), /^\[echo\.ts:8\] \[ 'medlar'/);
  await it.button(/^Remove every/).click();
  await it.press("Run");
  assert.equal(await it.text(".transcript"), "6\n");
});

scenario("tools: the formatter loads when it is first used, and leaves broken text alone", async (it) => {
  const requests: string[] = [];
  it.page.on("request", (request) => requests.push(request.url()));
  await it.open(linkTo("const  a=[1,2]// kept\nconsole.log( a )"));
  assert(!requests.some((url) => url.includes("formatter")));
  await it.button("Format").click();
  await it.sees(".editor", "const a = [1, 2];");
  assert.equal(await it.source(), "const a = [1, 2]; // kept\nconsole.log(a);\n");
  await it.write("const  b=(");
  await it.button("Format").click();
  await it.sees(".notice", "syntax error");
  assert.equal(await it.source(), "const  b=(");
});

scenario("tools: the IR and the WAT follow the cursor", async (it) => {
  await it.open(linkTo(SHAPES));
  await it.tab("IR").click();
  await it.editor.getByText("PI").click();
  await it.sees(".listing", /^;; area is inlined into [^]*3\.14159/);
  await it.editor.getByText("===").first().click();
  await it.sees(".listing", /function f\d+ "collatz"/);
  await it.tab("WAT").click();
  await it.sees(".listing", /\(func \$collatz/);
  await it.button("Whole module").click();
  await it.sees(".listing .cm-line:first-child", "(module");
});

scenario("tools: Explain describes each function, and leads to its source", async (it) => {
  await it.open(linkTo(SHAPES));
  await it.tab("Explain").click();
  await it.sees(".function", /area[^]*inlined/i);
  await it.page.locator(".function", { hasText: "collatz" }).getByRole("button", { name: /^main\.ts:6/ }).click();
  await it.sees(".cm-activeLine", "function collatz");
});
