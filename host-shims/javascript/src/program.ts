// What the loader of a program does when it is imported.

import { run } from "./host.ts";
import { nodeEnvironment } from "./node.ts";
import { consoleEnvironment, isNode, readModule } from "./platform.ts";
import { checkSeal } from "./seal.ts";
import { RECURSIVE } from "./table.ts";

/** Room for all that `freeStack` grants. */
const WORKER_STACK_MB = 8;

export async function main(module: URL): Promise<void> {
  if (!isNode) {
    const environment = consoleEnvironment();
    await run(await readModule(module), environment).finally(environment.close);
    return;
  }
  try {
    process.exitCode = await runInNode(await readModule(module));
  } catch (error) {
    const file = process.getBuiltinModule("node:url").fileURLToPath(module);
    console.error(`error: cannot run ${file}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

/**
 * On the main thread's stack a module cannot recurse as deeply as its source does. So for one that recurses, the loader
 * loads itself again in a worker. That takes about as long as starting Node, which the others are spared.
 */
async function runInNode(wasm: Uint8Array<ArrayBuffer>): Promise<number> {
  const { Worker, workerData } = process.getBuiltinModule("node:worker_threads");
  const argv: string[] | undefined = workerData?.medlarArgv;
  if (argv !== undefined || !isRecursive(wasm)) {
    const environment = nodeEnvironment(argv ?? process.argv);
    return (await run(wasm, environment).finally(environment.close)).code;
  }
  const options = { workerData: { medlarArgv: process.argv }, resourceLimits: { stackSizeMb: WORKER_STACK_MB } };
  const worker = new Worker(new URL(import.meta.url), options);
  return new Promise((resolve, reject) => worker.on("exit", resolve).on("error", reject));
}

function isRecursive(wasm: Uint8Array<ArrayBuffer>): boolean {
  checkSeal(wasm);
  return WebAssembly.Module.customSections(new WebAssembly.Module(wasm), RECURSIVE).length > 0;
}
