// Node's modules. The compiler finds `node:a/b` under the name `aBModule`.

export { assertModule, assertStrictModule, quoteAssertion } from "./assert/index.ts";
export { bufferModule } from "./buffer/index.ts";
export { consoleObject as consoleModule } from "./console.ts";
export { diagnosticsChannelModule } from "./diagnostics-channel.ts";
export { eventsModule } from "./events.ts";
export { fsModule } from "./fs.ts";
export { moduleModule, offerRequire } from "./module.ts";
export { pathModule, pathModule as pathPosixModule } from "./path.ts";
export { processObject as processModule } from "./process.ts";
export { osModule, ttyModule } from "./system.ts";
export * from "./timer-modules.ts";
export { urlModule } from "./url/index.ts";
export { utilTypesModule } from "./util-types.ts";
export { utilModule } from "./util.ts";
