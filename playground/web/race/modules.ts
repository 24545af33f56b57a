// Loads the project's files. Types are removed, and ES modules become functions, with every line in its place.

import { parser } from "@lezer/javascript";
import { type Transform, transform } from "sucrase";
import type { SourceFile, Sources } from "../protocol.ts";
import { Unavailable } from "./unavailable.ts";

type Body = (exports: unknown, require: (specifier: string) => unknown, module: Module) => unknown;

interface Module {
  exports: unknown;
}

/** What the address of each file starts with. */
export const ROOT = "project:///";

export class Modules {
  readonly #entry: string;
  readonly #scripts: Map<string, string | Unavailable>;
  readonly #builtins: Record<string, object>;
  readonly #loaded = new Map<string, Module>();

  constructor(sources: Sources, builtins: Record<string, object>) {
    this.#entry = sources[0].name;
    const { type } = JSON.parse(sources.find(({ name }) => name === "package.json")?.text ?? "{}");
    const prepare = (file: SourceFile, index: number) => {
      try {
        return toScript(file, type, index === 0);
      } catch (error) {
        // It matters only if the file is imported.
        return error instanceof Unavailable ? error : new Unavailable(`way to read ${file.name} (${error})`);
      }
    };
    this.#scripts = new Map(sources.map((file, index) => [file.name, prepare(file, index)]));
    this.#builtins = builtins;
  }

  async runEntry(): Promise<void> {
    await this.#evaluate(this.#entry);
  }

  #evaluate(name: string): unknown {
    const module = { exports: {} };
    this.#loaded.set(name, module);
    const script = this.#scripts.get(name) ?? "";
    if (script instanceof Unavailable) throw script;
    let body: Body;
    try {
      // oxlint-disable-next-line no-eval -- Running the source is the purpose, and this worker is sandboxed.
      body = (0, eval)(script);
    } catch (error) {
      throw new Unavailable(`way to load ${name} (${error})`);
    }
    return body.call(module.exports, module.exports, (specifier) => this.#require(specifier, name), module);
  }

  #require(specifier: string, from: string): unknown {
    if (!specifier.startsWith(".")) {
      const name = specifier.replace(/^node:/, "");
      if (!Object.hasOwn(this.#builtins, name)) throw new Unavailable(`module '${specifier}'`);
      return this.#builtins[name];
    }
    const path = decodeURIComponent(new URL(specifier, ROOT + from).pathname.slice(1));
    const name = [path, `${path}.js`, `${path}.json`].find((candidate) => this.#scripts.has(candidate));
    if (name === undefined) throw new Error(`Cannot find module '${specifier}'`);
    if (!this.#loaded.has(name)) this.#evaluate(name);
    return this.#loaded.get(name)?.exports;
  }
}

/** Only the entry may have a top-level `await`. */
function toScript(file: SourceFile, packageType: unknown, isEntry: boolean): string {
  const body = toBody(file, packageType);
  const strictness = body.startsWith('"use strict"') ? '"use strict";' : "";
  // The inner block lets the program declare the parameters' names.
  const wrapper = `${isEntry ? "async " : ""}function (exports, require, module) {${strictness}{${body}\n}}`;
  return `(${wrapper})\n//# sourceURL=${ROOT}${encodeURI(file.name)}`;
}

function toBody({ name, text }: SourceFile, packageType: unknown): string {
  if (name.endsWith(".json")) return `module.exports = JSON.parse(${JSON.stringify(text)});`;
  const isTypeScript = /\.[cm]?ts$/.test(name);
  const source = text.replace(/^#!.*/, "");
  let isModule = (packageType === "module" ? /\.m?[jt]s$/ : /\.m[jt]s$/).test(name);
  parser
    .configure({ dialect: isTypeScript ? "ts" : "" })
    .parse(source)
    .iterate({
      enter(node) {
        // Sucrase would drop a namespace without a word.
        if (node.name === "NamespaceDeclaration") throw new Unavailable("TypeScript namespaces");
        isModule ||= node.name === "ImportDeclaration" || node.name === "ExportDeclaration";
        return node.name === "Script" || node.name === "ExportDeclaration";
      },
    });
  const transforms: Transform[] = isTypeScript ? ["typescript"] : [];
  // This also makes the code strict, which a script is not.
  if (isModule) transforms.push("imports");
  return transform(source, { transforms, disableESTransforms: true, keepUnusedImports: true }).code;
}
