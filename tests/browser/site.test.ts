import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "./browser.ts";
import { ADDRESS, type Playground, scenario } from "./playground.ts";

const FIRST_LOAD_BYTES = 3_000_000;

const background = ({ page }: Playground) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

scenario("site: the first load is small, and all from under the site's own path", async (it, context) => {
  const requests = new Set<string>();
  it.page.context().on("request", (request) => requests.add(request.url()));
  await it.open();
  await it.page.evaluate(() => document.fonts.ready);
  assert.deepEqual([...requests].filter((url) => !url.startsWith(ADDRESS)), []);
  assert([...requests].some((url) => /compiler-.*\.wasm\.zst$/.test(url)));
  const files = [...requests].map((url) => join(DIST, "site", url.slice(ADDRESS.length) || "index.html"));
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  context.diagnostic(`${files.length} files, ${size} bytes gzipped`);
  assert(size <= FIRST_LOAD_BYTES, `${size} bytes`);
});

scenario("site: the editor works, and progress is shown, while the compiler loads", async (it) => {
  const { promise: allowed, resolve: allow } = Promise.withResolvers<void>();
  await it.page.route("**/compiler-*.wasm.zst", (route) => allowed.then(() => route.continue()));
  await it.page.goto(`${ADDRESS}#example=hello`);
  await it.page.getByRole("progressbar", { name: "Loading the compiler" }).waitFor();
  await it.editor.fill("console.log('early');");
  await it.page.keyboard.press("ControlOrMeta+Enter");
  allow();
  await it.sees(".stdout", "early");
});

scenario(
  "site: the theme follows the system, and a choice is remembered",
  async (it) => {
    await it.open("#example=hello");
    const dark = await background(it);
    await it.button("Switch between light and dark").click();
    const light = await background(it);
    assert.notEqual(light, dark);
    await it.open("#example=hello");
    assert.equal(await background(it), light);
  },
  { colorScheme: "dark" },
);

scenario("site: the keyboard reaches the menu and the views, and gets out of the editor", async (it) => {
  await it.open("#example=hello");
  const press = async (...keys: string[]) => {
    for (const key of keys) await it.page.keyboard.press(key);
  };
  await press("Tab", "Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await it.sees(".chooser", "Generics");
  await it.editor.focus();
  await press("Escape", "Tab");
  assert(await it.page.getByLabel("Arguments").evaluate((field) => field === document.activeElement));
  await press("Tab", "Tab", "Tab", "ArrowRight");
  await it.sees("[aria-selected=true]", "Explain");
});

scenario(
  "site: a phone shows one pane at a time, and nothing overflows",
  async (it) => {
    await it.open("#example=mandelbrot");
    const canvas = it.page.locator("canvas");
    const overflow = () => it.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.deepEqual([await it.editor.isVisible(), await canvas.isVisible(), await overflow()], [true, false, 0]);
    await it.press("Run");
    assert.deepEqual([await it.editor.isVisible(), await canvas.isVisible(), await overflow()], [false, true, 0]);
    await it.tab("Code").click();
    assert(await it.editor.isVisible());
  },
  { viewport: { width: 360, height: 720 }, hasTouch: true },
);
