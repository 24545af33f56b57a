// What the application, in `app/src/bridge.rs`, calls in JavaScript.

import * as chrome from "./chrome.ts";
import { Editor } from "./editor/editor.ts";
import { showListing } from "./editor/listing.ts";
import { actions, build, compiler, explain, listing, setSources } from "./services/compiler.ts";
import { runModule, runSources, stop } from "./services/programs.ts";

// The download goes on while the application starts. Its first build reports a failure.
compiler.load().catch(() => {});

Object.assign(globalThis, {
  playground: {
    ...chrome,
    Editor,
    showListing,
    examples: () => EXAMPLES,
    onProgress: (listener: (fraction: number) => void) => (compiler.onProgress = listener),
    setSources,
    build,
    actions,
    explain,
    listing,
    runModule,
    runSources,
    stop,
  },
});
