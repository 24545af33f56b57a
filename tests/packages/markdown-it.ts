// Renders a generated handbook with three presets and a plug-in.
import MarkdownIt from "markdown-it";
import { checksum, phrase } from "./support.ts";

const chapter = (n: number): string => [
  `${"#".repeat(1 + (n % 3))} Chapter ${n}: *${phrase(2)}* &amp; more &copy; &#x1F333;`, "",
  `"${phrase(5)}" -- it's **${n} shoots**... (c) \`a<${n}>\` ~~never~~ @grower${n % 7}`,
  `See [the guide][g${n}], <https://example.org/${n}>, www.example.com/é or http://münchen.example/ü?q=${n}.`, "",
  `> ${phrase(4)}`, "> 1. first", ">    - nested \\*literal\\*", "",
  "| Fruit | Kg |", "|:--|--:|", `| ${phrase(1)} | ${n * 1.5} |`, "",
  "```js", `if (a < ${n} && b) cut("now");`, "```", "",
  `<aside>raw ${n}</aside>`, "", `![${phrase(2)}](p${n}.png "Bed") [bad](javascript:alert(1))`, "", `[g${n}]: /guide/${n} 'Guide'`, "",
].join("\n");

const rich = new MarkdownIt({ html: true, linkify: true, typographer: true }).use((md) => {
  md.inline.ruler.after("emphasis", "mention", (state, silent) => {
    const found = /^@\w+/.exec(state.src.slice(state.pos));
    if (found === null) return false;
    if (!silent) state.push("mention", "", 0).content = found[0].slice(1);
    state.pos += found[0].length;
    return true;
  });
  md.renderer.rules.mention = (tokens, at) => `<a class="user">${md.utils.escapeHtml(tokens[at].content)}</a>`;
});
console.log(rich.render(chapter(1)));

const handbook = Array.from({ length: 300 }, (_, n) => chapter(n)).join("\n");
console.log("rich", checksum(rich.render(handbook)));
for (const preset of ["default", "commonmark", "zero"] as const) console.log(preset, checksum(new MarkdownIt(preset).render(handbook)));

const counts: Record<string, number> = {};
const environment: { references?: object } = {};
for (const token of rich.parse(handbook, environment).flatMap((it) => it.children ?? it)) counts[token.type] = (counts[token.type] ?? 0) + 1;
console.log(counts, Object.keys(environment.references!).length);
console.log(rich.parseInline("[a](b)", {})[0].children![0]);
