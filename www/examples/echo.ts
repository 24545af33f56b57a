// `echo` shows a value on stderr, with its file and line, and hands it on.
// So it fits in the middle of any expression.

import { echo } from "medlar";

const words = "the medlar is not ripe until it is rotten".split(" ");

const long = echo(words.filter((word) => word.length > 3));
const lengths = new Map(long.map((word) => [word, echo(word.length)]));

console.log(Math.max(...echo(lengths).values()));
