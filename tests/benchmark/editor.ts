// How soon the language server's diagnostics follow an edit.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { StreamMessageReader, StreamMessageWriter, createMessageConnection } from "vscode-jsonrpc/node";
import { printHeader, printRow, scratch } from "./measure.ts";

const EDITS = 41;
const SIZES = [4000, 40_000];

const rayTracer = readFileSync(join(import.meta.dirname, "../bench/raytracer.ts"), "utf8");

function programOf(lines: number): string {
  const copies = Math.ceil(lines / rayTracer.split("\n").length);
  return Array.from({ length: copies }, (_, index) => `export function part${index}() {\n${rayTracer}}\n`).join("");
}

export async function printEdits(): Promise<void> {
  const server = spawn("medlar", ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  let published: (codes: string[]) => void = () => {};
  connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }: { diagnostics: { code: string }[] }) =>
    published(diagnostics.map(({ code }) => code)),
  );
  connection.listen();
  await connection.sendRequest("initialize", { capabilities: {} });
  await connection.sendNotification("initialized", {});

  async function timeOf(method: string, parameters: object, expected: string): Promise<number> {
    const answer = new Promise<string[]>((resolve) => (published = resolve));
    const start = performance.now();
    await connection.sendNotification(`textDocument/${method}`, parameters);
    const codes = (await answer).join();
    if (codes !== expected) throw new Error(`the diagnostics were "${codes}", not "${expected}"`);
    return performance.now() - start;
  }

  const uri = pathToFileURL(join(scratch, "edited.ts")).href;
  let version = 0;
  await timeOf("didOpen", { textDocument: { uri, languageId: "typescript", version, text: "" } }, "");
  printHeader("Edit", "Lines", "Median ms", "Worst ms");
  for (const program of SIZES.map(programOf)) {
    for (const [line, code] of [["misspelt();", "unknown-name"], ["const unfinished = ;", "syntax"]]) {
      const times: number[] = [];
      for (let edit = 0; edit < EDITS; edit++) {
        const contentChanges = [{ text: `${program}// edit ${edit}\n${line}\n` }];
        times.push(await timeOf("didChange", { textDocument: { uri, version: ++version }, contentChanges }, code));
      }
      times.sort((a, b) => a - b);
      printRow(`\`${line}\``, String(program.split("\n").length), times[EDITS >> 1].toFixed(1), times[EDITS - 1].toFixed(1));
    }
  }
  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
  connection.dispose();
}
