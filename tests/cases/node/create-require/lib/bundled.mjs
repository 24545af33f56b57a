import { createRequire as __createRequire } from "module";
var __require = __createRequire(import.meta.url);
export const settings = __require("./settings.json");
__require("./counter.cjs").next();
