// Chromium, and the built site under a sub-path of a plain static server.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { type BrowserContextOptions, type Page, chromium } from "playwright-core";
import { serve } from "../../playground/serve.ts";
import type { Build, Sources } from "../../playground/web/protocol.ts";

export const REPOSITORY = join(import.meta.dirname, "../..");
export const DIST = join(REPOSITORY, "dist");

const PATIENCE_MS = 60_000;

export async function launch() {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) throw new Error("CHROMIUM must name the browser: use `./x test`");
  const { server, origin } = await serve(DIST);
  const browser = await chromium.launch({ executablePath });
  const address = `${origin}/site/`;
  return {
    address,
    /** A page in a profile of its own. */
    async newPage(options: BrowserContextOptions = {}): Promise<Page> {
      const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      return context.newPage();
    },
    async close(): Promise<void> {
      await browser.close();
      server.close();
    },
  };
}

/** The fragment of a link to a project, made without the page's help. */
export function linkTo(files: string | Sources, settings: object = {}): string {
  const project = { files: typeof files === "string" ? [{ name: "main.ts", text: files }] : files, ...settings };
  return `#code=${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

declare const playground: { setSources(sources: Sources): void; build(): Promise<Build> };

/** Asks the page's compiler directly. The module comes in Base64. */
export function build(page: Page, sources: Sources) {
  return page.evaluate(async (sources) => {
    playground.setSources(sources);
    const { problems, module } = await playground.build();
    return { problems, module: module?.toBase64() };
  }, sources);
}

/** Runs the `medlar` on PATH. */
export function medlar(args: string[], cwd = REPOSITORY): Buffer {
  return execFileSync("medlar", args, { cwd, maxBuffer: Infinity, stdio: "pipe" });
}
