import { basename, dirname, type ParsedPath } from "node:path";
import assert from "node:assert";

/** Calls only itself. */
function countDown(n: number): number {
  return n > 0 ? countDown(n - 1) : 0;
}
const logged = console.log("kept");
const { width, height } = { width: 1, height: 2 };
for (const item of [1, 2]) console.log(basename("a/b"), width);
export type Parts = ParsedPath;
