import { jion } from "node:path";
import { serve } from "./server.ts";
console.log(serve, jion);
