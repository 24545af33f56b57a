import { other } from "./right.mjs";
export const name = "left after " + other;
