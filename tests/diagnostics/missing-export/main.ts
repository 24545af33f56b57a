import { perimter, Shape } from "./geometry.ts";
const total = perimter(2);
export { totl };
