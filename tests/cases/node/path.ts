// node:path on every short path.
import path from "node:path";

const paths = [""];
for (let i = 0; paths[i].length < 5; i++) for (const next of "/.a") paths.push(paths[i] + next);
function digest(name: string, run: (path: string) => unknown) {
  let hash = 0;
  for (const character of JSON.stringify(paths.map(run))) hash = (hash * 31 + character.charCodeAt(0)) | 0;
  console.log(name, hash);
}
digest("normalize", (p) => path.normalize(p));
digest("dirname", (p) => path.dirname(p));
digest("basename", (p) => [path.basename(p), path.basename(p.replace(/\/+$/, ""), ".a")]);
digest("extname", (p) => path.extname(p));
digest("parse", (p) => p !== "/.." && !p.startsWith("/../") && path.parse(p));
digest("join", (p) => [path.join(p, "", "b"), path.join("..", p)]);
digest("resolve", (p) => path.resolve("/x/y", p));
digest("relative", (p) => [path.relative("/a/a", `/${p}`), path.relative(`/${p}`, "/a/b")]);
console.log(path.parse("/home/u/a.tar.gz"), path.format({ root: "/", name: "a", ext: "b" }), path.format({ dir: "d", base: "e" }));
console.log(path.sep, path.posix === path, path.isAbsolute("a"), path.join());
try { path.join("a", 1 as any); } catch (error: any) { console.log(error.code, error.message); }
