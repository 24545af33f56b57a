// Prints src/string/collation_table.rs: the weights that explain how Node orders the characters of a few scripts.

/** Latin, combining marks, Greek, Cyrillic, Vietnamese, and common punctuation. */
const RANGES = [
  [0, 0x21c],
  [0x300, 0x34f],
  [0x384, 0x3cf],
  [0x400, 0x460],
  [0x1ea0, 0x1efa],
  [0x2010, 0x2023],
  [0x20ac, 0x20ad],
];
/** These join with the character before them. */
const CONTRACTING = "\u00b7\u0387";
/** Each sorts as two letters, with a mark of its own between them. */
const LIGATURES = { æ: "ae", Æ: "AE", œ: "oe", Œ: "OE", ß: "ss" };
const UNKNOWN = 0xffff_ffff;
const PER_LINE = 9;

const [byBase, byAccent, byVariant] = ["base", "accent", "variant"].map(
  (sensitivity) => new Intl.Collator("en", { sensitivity }).compare,
);
const characters = RANGES.flatMap(([start, end]) =>
  Array.from({ length: end - start }, (_, index) => String.fromCharCode(start + index)),
);
const isMark = (character) => /\p{Mn}/u.test(character);
const isIgnored = (character) => byVariant(character, "") === 0;

/** From 1, and the same for items that compare equal. */
function ranks(items, compare) {
  const sorted = items.toSorted(compare);
  let rank = 0;
  return new Map(
    sorted.map((item, index) => [item, index > 0 && compare(sorted[index - 1], item) === 0 ? rank : ++rank]),
  );
}

const marks = ranks(characters.filter(isMark), (a, b) => byAccent(`a${a}`, `a${b}`));
const spelled = characters.filter(
  (it) => /\P{Cn}/u.test(it) && !isMark(it) && !isIgnored(it) && !CONTRACTING.includes(it),
);
const startsWith = (text, first) => byBase(text, first) > 0 && byBase(text, `${first}\uffff`) < 0;
const single = spelled.filter((it) => byBase(it, "") > 0 && !spelled.some((first) => startsWith(it, first)));
/** Those that are no other with an accent. */
const bases = single.filter((it) => !single.some((other) => byBase(it, other) === 0 && byAccent(it, other) > 0));
const primaries = ranks(bases, byBase);

function pack(base, accents = [], second = "") {
  const variants = ranks(
    bases.filter((it) => byBase(it, base) === 0),
    byVariant,
  );
  const tertiary = (variants.get(base) - 1) | (base === base.toLowerCase() ? 0 : 4);
  const secondLetter = second === "" ? 0 : second.toLowerCase().charCodeAt(0) & 31;
  return primaries.get(base) | (tertiary << 9) | (accents[0] << 12) | (accents[1] << 19) | (secondLetter << 26);
}

function weightsOf(character) {
  if (isIgnored(character)) return 0;
  if (isMark(character)) return marks.get(character) << 12;
  if (bases.includes(character)) return pack(character);
  const letters = LIGATURES[character];
  if (letters !== undefined) return pack(letters[0], [ligatureMark], letters[1]);
  if (!single.includes(character)) return UNKNOWN;
  const decomposed = character.normalize("NFD").slice(1);
  for (const base of bases.filter((it) => byBase(it, character) === 0)) {
    const accents = [decomposed, ...marks.keys()].find((it) => byVariant(base + it, character) === 0);
    if (accents !== undefined && accents.length <= 2)
      return pack(
        base,
        [...accents].map((mark) => marks.get(mark)),
      );
  }
  return withOwnMark(character);
}

/** Curly quotes and a few letters sort as a base with a mark that no combining character has, after all that one has. */
function withOwnMark(character) {
  const isAfterMarks = (it, base) => [...marks.keys()].every((mark) => byAccent(it, base + mark) > 0);
  const isUpper = character !== character.toLowerCase();
  const base = bases.find((it) => byBase(it, character) === 0 && (it !== it.toLowerCase()) === isUpper);
  if (base === undefined || !isAfterMarks(character, base)) return UNKNOWN;
  const others = single.filter((it) => byBase(it, base) === 0 && isAfterMarks(it, base));
  return pack(base, [ligatureMark + ranks(others, byAccent).get(character)]);
}

const ligatureMark = Math.max(...marks.values()) + 1;
const hex = (number, width) => `0x${(number >>> 0).toString(16).toUpperCase().padStart(width, "0")}`;
const weights = characters.map((character) => hex(weightsOf(character), 8));
console.log("//! Made by `node tools/collation.mjs`. `collate.rs` says what the bits mean.\n");
console.log("#[rustfmt::skip]");
console.log(`pub const RANGES: [(u16, u16); ${RANGES.length}] = [`);
console.log(`    ${RANGES.map(([start, end]) => `(${hex(start, 1)}, ${hex(end, 1)})`).join(", ")},\n];\n`);
console.log(`#[rustfmt::skip]\npub static WEIGHTS: [u32; ${weights.length}] = [`);
for (let at = 0; at < weights.length; at += PER_LINE)
  console.log(`    ${weights.slice(at, at + PER_LINE).join(", ")},`);
console.log("];");
