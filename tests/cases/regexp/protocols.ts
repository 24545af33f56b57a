// The RegExp object: its state, its errors, and what subclasses can see.

function show(...values: unknown[]): void {
  console.log(JSON.stringify(values));
}

show(String(new RegExp("/[/]\\/\n\\\n", "yg")), RegExp(/a/i, "g").flags, RegExp.prototype.source, `${/(?:)/}`);
show(RegExp.escape("a.b-c d\n\u3000\ud800é"), Object.prototype.toString.call(/a/), Object.getOwnPropertyNames(/a/));
show("abc".replace(/(?<x>b)/, "[$<x> $<y> $< $01 $10 $2 $0 $` $']"), "abc".replace(/b/, "$<x>"));
show("ab".replace(/(?<x>a)|(b)/g, (...args) => JSON.stringify(args)), "a.b".search("\\."), "a1".match("\\d"));
show(/(?<n>a)|(?<n>b)/d.exec("b")?.indices?.groups, Array.from("a😀".matchAll(/(?:)/gu), (found) => found.index));
show("a,b,c".split(/(,)/, 2), "".split(/a/), "".split(/(?:)/), "a😀".split(/(?:)/u), /(é)\1/i.test("éÉ"));
show(/(b)(c)/.test("abcd"), RegExp.$1, RegExp.lastMatch, RegExp.lastParen, RegExp.leftContext, RegExp.rightContext);
show(new RegExp("^\\1").test("\x01"), /^a|b/.test("cb"), /^a|^b/.test("cb"), "e\u0301\ud800ﬁ".normalize("NFKC"));
show(/^(?:(a|ab){2}c?)+$/.exec("aabaab"), /((a*)*)*x/.test("ab"), /(?<=(a|bc)+)d\1/.exec("bcadbc"));
show("ſK\u212aẞ".match(/[a-zß]/giu), "abk-".match(/[\q{ab|c}[\w--[a-j]]]/gv), "aΩ".match(/\p{sc=Greek}/u));

class Traced extends RegExp {
  calls: number[] = [];
  exec(text: string): RegExpExecArray | null {
    this.calls.push(this.lastIndex);
    return super.exec(text);
  }
}
const traced = new Traced("(a)|", "g");
show("aba".replace(traced, "<$1>"), "ab".match(traced), "bab".split(traced), traced.calls);

// A failed attempt at one position must not search the rest of a long text.
const long = "word ".repeat(20000);
const [digits, anything] = [/\d+/y, /\w+| /y];
let tokens = 0;
for (let at = 0; at < long.length; at = anything.lastIndex) {
  digits.lastIndex = at;
  if (!digits.test(long) && !/^\d/.test(long) && anything.test(long)) tokens++;
}
show(tokens, long.replace(/\s+/g, "").length);

const FAULTS = ["(", "a)", "[a", "*", "a{2,1}", "\\", "[z-a]", "(?<a>.)\\k<b>", "(?<1>.)", "(?x)", "(?<a>.)(?<a>.)"];
for (const [source, flags] of [...FAULTS.map((fault) => [fault, ""]), ["\\p{No}", "u"], ["\\-", "u"], ["a", "uv"]]) {
  try {
    show(new RegExp(source, flags).source);
  } catch (error) {
    console.log(String(error));
  }
}
