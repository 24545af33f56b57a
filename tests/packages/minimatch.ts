// Matches a generated source tree against globs.
import { Minimatch, braceExpand, escape, filter, match, minimatch, unescape } from "minimatch";
import { WORDS, below, checksum, pick, refused } from "./support.ts";

const paths = Array.from({ length: 4000 }, () => [pick(["src", "test", ".cache", "node_modules", "Docs"]), ...Array.from({ length: below(4) }, () => pick(WORDS)),
  `${pick(["", "", "."])}${pick(WORDS)}${below(30)}${pick([".ts", ".test.ts", ".js", ".md", ".d.ts", ""])}`].join("/"));
for (const glob of ["**/*.ts", "src/**/!(*.test|*.d).ts", "{src,test}/*/*{1..12}.{js,md}", "**/+(fig|plum)/**", "docs/**/[a-f]*[[:digit:]].md", "!**/node_modules/**", "*/[[:alpha:]]?.*", "*.md", "src/../test/**/@(pear|梨)*([0-9])"]) {
  const counts = [{}, { dot: true }, { nocase: true, matchBase: true }, { partial: true, optimizationLevel: 2 }].map((options) => match(paths, glob, options).length);
  const compiled = new Minimatch(glob);
  console.log(glob, counts, checksum(paths.filter((it) => compiled.match(it)).join()));
}
console.log(paths.slice(0, 500).filter(filter("**/*{0,5}.js")).length, braceExpand("a{01..10..3}{x,y{1,2}}"), escape("a*(b)[c]"), unescape("[*]\\?"));
console.log(new Minimatch("a/**/{b,c?}/*.js").globParts, new Minimatch("a/b").hasMagic(), minimatch("C:\\src\\a.ts", "c:/src/*.ts", { platform: "win32" }));
refused(() => minimatch("a", "x".repeat(70000)));
