// `require` of every kind of module, and `import()` into a cycle that awaits.
console.log(require.main === module, module.id, module.loaded, __filename.endsWith("main.cjs"));
(function (load) { console.log(load("./data.json") === require("./data.json")); })(require);
console.log(require("./standard.mjs").twice(2), require("./standard.mjs"));
for (const name of ["./absent.cjs", "./left.mjs"]) {
  try { name === "./left.mjs" ? require("./waits.mjs") : require(name); } catch (error) { console.log(error.code); }
}
console.log(typeof require("node:fs").readFileSync);
import("./left.mjs")
  .then((left) => console.log(left.name))
  .then(() => import("./passes-on.cjs"))
  .then((passed) => console.log(Object.keys(passed), passed.kept))
  .then(() => import("./absent.mjs"))
  .catch((error) => console.log(error.code));
Promise.resolve().then(() => console.log("microtask"));
return;
