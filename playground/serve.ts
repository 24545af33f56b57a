// A plain static server, on this machine only.
//
// Usage: node playground/serve.ts FOLDER [PORT]

import { once } from "node:events";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** Port 0 takes any that is free. */
export async function serve(folder: string, port = 0): Promise<{ server: Server; origin: string }> {
  const server = createServer(sirv(folder, { dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

if (import.meta.main) {
  const [folder, port = "8080"] = process.argv.slice(2);
  try {
    console.log(`The playground is at ${(await serve(folder, Number(port))).origin}/`);
  } catch (error) {
    console.error(`error: cannot serve on port ${port}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
