import module, { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { settings } from "./lib/bundled.mjs";

const require = createRequire(import.meta.url);
console.log(require("./lib/counter.cjs").next(), require("node:path").basename("/a/b"), settings);
console.log(module.createRequire(new URL(import.meta.url))("./lib/counter.cjs").next());
console.log(createRequire(fileURLToPath(import.meta.url))("./lib/settings.json") === settings, require.main);
for (const attempt of [() => require("./settings.json"), () => createRequire("main.mjs")]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message.split("\n")[0]);
  }
}
// Making one for another path is harmless until it is used.
console.log(typeof createRequire("/"));
