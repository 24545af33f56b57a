// The methods of strings, at their edges.

function show(...values: unknown[]): void {
  console.log(JSON.stringify(values));
}

const text = "to be, or not to be";
show(text.at(-1), text.at(99), text.charAt(-0.5), text.charAt(19), text.charCodeAt(NaN), text.charCodeAt(-1));
show(text.slice(-5, -3), text.slice(5, 2), text.substring(5, 2), text.substr(-5, 2), text.substr(3, -1));
show(text.indexOf("be", 4), text.indexOf("", 99), text.lastIndexOf("to", NaN), text.lastIndexOf("to", 13));
show(text.includes("€"), text.startsWith("be", 3), text.endsWith("be", 5), text.endsWith(`${text}!`));
show(text.split(" ", 2), text.split("", 3), text.split("to"), "".split(""), "".split("x"), text.split("x", 0));
show("ab".padStart(7, "x€z"), "ab".padEnd(4), "ab".padEnd(9, ""), "ab".repeat(2.9), "".repeat(2 ** 40));
show("\ufeff a\u3000".trim(), " a ".trimStart(), " a ".trimEnd(), "a".concat(), "a".concat("b", "c"), "a".link('"'));
show(text.replace("be", "[$$ $& $` $' $1 $]"), text.replaceAll("o", (match, at) => match + at));
show("ab".replaceAll("", "-"), "aaa".replaceAll("aa", "b"), "a".replace("x", "y"));
show("Straße ÿµ".toUpperCase(), "ΟΔΟΣ ΑΣ.Α Σ İ".toLowerCase(), "𐐀@[`{ Mixed Case, In Two Blocks".toLowerCase());
show([..."a😀\ud800b"], "😀".codePointAt(0), "😀".codePointAt(1), "a\udc00".toWellFormed(), "😀".isWellFormed());
show(String.fromCharCode(65, 0x10042), String.fromCodePoint(0x1f600, 97), String.raw`a\n${1}b`, String(Symbol("s")));
show(encodeURI("a b/é?😀#"), encodeURIComponent("a/b&'"));
show(decodeURI("%2f%C3%a9"), decodeURIComponent("%2f%F0%9F%98%80"));
show(["b", "A", "a", "_", "B", "10", "9"].sort((a, b) => a.localeCompare(b)));

const wrapper = new String("hi");
show(typeof wrapper, wrapper.length, wrapper[1], Object.getOwnPropertyNames(wrapper), `${wrapper}!`);

const pattern = {
  [Symbol.split]: (subject: string, limit?: number) => [subject, `${limit}`],
  [Symbol.replace]: (subject: string, value: string) => subject + value,
  [Symbol.search]: (subject: string) => subject.length,
};
show("a".split(pattern, 3), "a".replace(pattern, "b"), "abc".search(pattern));

const FAILURES = [
  () => "a".repeat(-1),
  () => "ab".repeat(2 ** 28),
  () => "a".padEnd(Infinity),
  () => String.fromCodePoint(1.5),
  () => String.prototype.slice.call(null),
  () => String.prototype.toString.call(1),
  () => "a".includes({ [Symbol.match]: true } as never),
  () => "a".replaceAll({ [Symbol.match]: true, flags: "i" } as never, ""),
  () => "a".normalize("NFX"),
  () => encodeURI("\ud800"),
  () => decodeURI("%C0%80"),
];
for (const fail of FAILURES) {
  try {
    fail();
  } catch (error) {
    console.log(String(error));
  }
}
