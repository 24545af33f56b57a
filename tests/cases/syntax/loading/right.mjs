import { name } from "./left.mjs";
try { name; } catch (error) { console.log(error.name); }
export const other = await "right";
