// Lets a program import "medlar" on Node, whether or not the npm package is installed.

const { registerHooks }: typeof import("node:module") = require("node:module");
const { pathToFileURL }: typeof import("node:url") = require("node:url");

registerHooks({
  resolve(specifier, context, next) {
    if (specifier !== "medlar") return next(specifier, context);
    return { url: pathToFileURL(`${__dirname}/medlar.mjs`).href, shortCircuit: true };
  },
});
