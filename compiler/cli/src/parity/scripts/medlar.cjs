// Gives Node the `medlar` module, so that a program which imports it needs no npm package to be compared.

const url = require("node:url").pathToFileURL(`${__dirname}/medlar.mjs`).href;

require("node:module").registerHooks({
  resolve: (specifier, context, next) => (specifier === "medlar" ? { url, shortCircuit: true } : next(specifier, context)),
});
