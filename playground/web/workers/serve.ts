// The worker's side of a `Service`.

import type { Calls, Reply, Request } from "../protocol.ts";

export function serve(instantiate: (options: { module: WebAssembly.Module }) => void, calls: Calls): void {
  addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
    if ("module" in request) return instantiate(request);
    try {
      postMessage({ result: calls[request.method](...(request.args as never[])) } satisfies Reply);
    } catch (error) {
      postMessage({ crash: String(error), overflowed: isOverflow(error) } satisfies Reply);
    }
  });
}

/** Firefox throws an `InternalError` where the others throw a `RangeError`. */
function isOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack|too much recursion/i.test(error.message);
}
