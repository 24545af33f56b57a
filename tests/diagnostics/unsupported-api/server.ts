export { open as serve } from "./socket.ts";
