import assert from "node:assert/strict";
import { linkTo } from "./browser.ts";
import { scenario } from "./playground.ts";

scenario("editing: an edit is compiled, and Ctrl+Enter runs it", async (it) => {
  await it.open("#example=hello");
  assert.equal(await it.text(".stdout"), "Hello, world!\n");
  const checksum = await it.text("[data-figure=Checksum] dd");
  await it.write("console.log(6 * 7);");
  assert.notEqual(await it.text("[data-figure=Checksum] dd"), checksum);
  // Without a pause: the run must be of what was just typed.
  await it.page.keyboard.insertText("console.log('more');");
  await it.page.keyboard.press("ControlOrMeta+Enter");
  await it.settled();
  assert.equal(await it.text(".stdout"), "42\nmore\n");
  assert.equal(await it.source(), "console.log(6 * 7);console.log('more');");
});

scenario("editing: an error is underlined and listed, after text that is not ASCII", async (it) => {
  await it.open(linkTo('console.log("🍐é");\nconsole.log("🍐é", 1 +* 2);'));
  assert.equal(await it.text(".cm-lintRange-error"), "*");
  assert.match(await it.text(".problem"), /Expression expected.*main\.ts:2:23/);
  await it.press("Run");
  await it.sees(".view", "does not compile");
  await it.write("console.log(1);");
  assert.equal(await it.page.locator(".problem, .cm-lintRange").count(), 0);
});

scenario("editing: files are added, imported, renamed and deleted", async (it) => {
  await it.open(linkTo('import { n } from "./lib/n.ts";\nconsole.log(n);'));
  await it.sees(".problem", "Cannot find module");
  const name = async (text: string) => {
    await it.page.getByLabel("File name").fill(text);
    await it.page.keyboard.press("Enter");
  };
  await it.button("Add a file").click();
  await name("../n.ts");
  await it.sees(".notice", "is not a path within the project");
  await it.button("Add a file").click();
  await name("m");
  await it.write("export const n = 5;");
  await it.button("Rename m.ts").click();
  await name("lib/n.ts");
  await it.press("Run");
  assert.equal(await it.text(".stdout"), "5\n");

  await it.write("export const n = ;");
  await it.tab("main.ts").click();
  await it.button(/^lib\/n\.ts:1:/).click();
  assert.equal(await it.source(), "export const n = ;");
  it.page.once("dialog", (dialog) => dialog.accept());
  await it.button("Delete lib/n.ts").click();
  await it.sees(".problem", "Cannot find module");
});

scenario("editing: a source too deep for the browser gives a message, and the next one compiles", async (it) => {
  await it.open(linkTo(`console.log(${"[".repeat(990)}${"]".repeat(990)}.length);`));
  await it.sees(".problem", "nested too deeply");
  await it.write("console.log('again');");
  await it.press("Run");
  assert.equal(await it.text(".stdout"), "again\n");
});

scenario("editing: the text is kept when the compiler fails to load, and Run tries again", async (it) => {
  await it.page.route("**/compiler-*.wasm.zst", (route) => route.fulfill({ status: 503 }));
  await it.open("#example=hello");
  await it.write("console.log('kept');");
  await it.sees(".problem", "could not be loaded");
  await it.page.unrouteAll();
  await it.press("Run");
  assert.equal(await it.text(".stdout"), "kept\n");
});
