import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { readExamples } from "../../playground/examples.ts";
import { linkTo } from "./browser.ts";
import { type Playground, scenario } from "./playground.ts";

async function race(it: Playground, source: string): Promise<string> {
  await it.write(source);
  await it.press("Race");
  return it.text(".race");
}

for (const { id, project } of readExamples()) {
  scenario(`race: both engines agree on the example ${id}`, async (it) => {
    await it.open(linkTo(project.files, { ...project, arguments: project.arguments?.replace(/^\d+/, "160") }));
    await it.press("Race");
    assert.equal(await it.text(".verdict"), "The outputs agree", await it.text(".race"));
    assert.match(await it.text(".lane .time"), /^([\d.]+ m?s){2}$/);
    assert.equal(await it.text(".problem, .ending"), "");
  });
}

scenario("race: a difference is found in either stream or the exit code", async (it) => {
  await it.open(linkTo(""));
  const inBrowser = '("navigator" in globalThis)';
  assert.match(await race(it, `console.log(1);\nconsole.log(${inBrowser});`), /differ.*line 2 of stdout.*false.*true/);
  assert.match(await race(it, `console.error(${inBrowser});`), /differ.*line 1 of stderr/);
  assert.match(await race(it, `process.exitCode = Number(${inBrowser});`), /differ.*the exit code/);
});

scenario("race: programs end as they do in Node", async (it) => {
  await it.open(linkTo(""));
  const programs = [
    "console.log(1);\nthrow new TypeError('no');",
    "Promise.reject(new Error('no'));",
    "setTimeout(() => { throw 1; });\nsetTimeout(() => console.log('late'), 500);",
    "console.log(1);\nprocess.exit(4);\nconsole.log(2);",
    "let n = 0;\nconst id = setInterval(() => (++n > 2 ? clearInterval(id) : setImmediate(console.log, n)), 20);",
    "enum Fruit { Medlar }\nconst module = { Fruit };\nconsole.log(module, (function (this: unknown) { return this; })());",
  ];
  for (const program of programs) assert.match(await race(it, program), /agree/, program);
});

scenario("race: what it lacks is named, and is not called a difference", async (it) => {
  await it.open(linkTo(""));
  assert.match(await race(it, 'import "node:events";'), /cannot run this program: it has no module 'node:events'/);
  assert.match(await race(it, "console.table([]);"), /it has no console\.table/);
  assert.match(await race(it, "namespace N { export const n = 1; }\nconsole.log(N.n);"), /no TypeScript namespaces/);
  assert.equal(await it.text(".verdict"), "");
});

scenario("race: Stop ends the browser's turn", async (it) => {
  await it.open(linkTo('while ("navigator" in globalThis) {}'));
  await it.button("Race").click();
  await it.page.locator("iframe").waitFor({ state: "attached" });
  await it.button("Stop").click();
  await it.sees(".lane[data-engine=JavaScript]", "stopped");
  assert.equal(await it.page.locator("iframe").count(), 0);
});

scenario("race: a program reaches neither the network nor the page's storage", async (it) => {
  const server = createServer((_, response) => {
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript" }).end();
  });
  let connections = 0;
  await once(server.on("connection", () => connections++).listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const attempts = [
    `fetch("http://${host}/", { mode: "no-cors" })`,
    `{ const request = new XMLHttpRequest(); request.open("GET", "http://${host}/", false); request.send(); }`,
    `importScripts("http://${host}/")`,
    `import("http://${host}/")`,
    `new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://${host}/"), { onopen, onerror }))`,
    `new FontFace("f", "url(http://${host}/)").load()`,
    'indexedDB.open("probe")',
    'caches.open("probe")',
    "navigator.storage.getDirectory()",
    "localStorage.length",
  ];
  // medlar takes the first branch, so the outputs agree only if the browser refuses every attempt.
  const program = `for (const attempt of ${JSON.stringify(attempts)}) {
    if (!("navigator" in globalThis)) console.log("refused", attempt);
    else {
      const alive = setInterval(() => {}, 1000);
      const outcome = globalThis.eval("(async () => " + attempt + ")()");
      console.log(await outcome.then(() => "reached", () => "refused"), attempt);
      clearInterval(alive);
    }
  }`;
  try {
    await it.open(linkTo(program));
    await it.press("Race");
    assert.equal(await it.text(".verdict"), "The outputs agree", await it.text(".race"));
    assert.equal(connections, 0);
    // The server can be reached from outside the sandbox.
    await it.page.evaluate((host) => fetch(`http://${host}/`), host);
    assert(connections > 0);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
