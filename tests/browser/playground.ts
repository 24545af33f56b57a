// The page as a user works it.

import assert from "node:assert/strict";
import { type TestContext, after, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch } from "./browser.ts";

const site = await launch();
after(site.close);

export const ADDRESS = site.address;

export class Playground {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Waits until the project has been compiled, and if it is an example, run. */
  async open(fragment = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(ADDRESS + fragment);
    await this.settled();
  }

  async settled(): Promise<void> {
    const states = ["compiled", "warned", "failed"].map((state) => `.status[data-state=${state}]`);
    await this.page.locator(states.join()).waitFor({ state: "attached" });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole("tab", { name, exact: true });
  }

  get editor(): Locator {
    return this.page.locator(".editor .cm-content");
  }

  /** Of a file that is short enough to be drawn whole. */
  async source(): Promise<string> {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  async write(source: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
    await this.settled();
  }

  /** Presses Run or Race, and waits for the end. */
  async press(command: "Run" | "Race"): Promise<void> {
    await this.button(command).click();
    await this.settled();
  }

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).allTextContents()).join("");
  }

  /** Waits for it. */
  async sees(selector: string, text: string | RegExp): Promise<void> {
    await this.page.locator(selector, { hasText: text }).first().waitFor();
  }
}

/** A test with a fresh profile. It also fails on an uncaught error in the page. */
export function scenario(
  name: string,
  body: (playground: Playground, context: TestContext) => Promise<void>,
  options?: BrowserContextOptions,
): void {
  test(name, async (context) => {
    const page = await site.newPage(options);
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    try {
      await body(new Playground(page), context);
      assert.deepEqual(errors, []);
    } finally {
      await page.context().close();
    }
  });
}
