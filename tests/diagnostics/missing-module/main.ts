import { area } from "./geomtry.ts";
import { side } from "./geometry";
console.log(area(side));
