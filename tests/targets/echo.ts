import { adler32, echo } from "medlar";

const point = echo({ x: 1, label: "é" });
console.log(echo(point.x + 1), echo("text"), adler32(new TextEncoder().encode("Wikipedia")));
