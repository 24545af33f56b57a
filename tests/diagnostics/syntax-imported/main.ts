import { half, whole } from "./lib.ts";
console.log(half(whole));
