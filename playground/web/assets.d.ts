// What `bundle.ts` supplies. Addresses are relative to the page.

declare const ASSETS: {
  compiler: ServiceAssets;
  formatter: ServiceAssets;
  runner: string;
  racer: string;
};

interface ServiceAssets {
  worker: string;
  module: string;
  moduleBytes: number;
}

declare const EXAMPLES: unknown;

/** The text of the script in the sandboxed frame. */
declare const SANDBOX_SCRIPT: string;

declare module "medlar-compiler" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  /** Answers that are not bytes or plain text are JSON. */
  export class Session {
    constructor(sources: string);
    free(): void;
    problems(): string;
    module(): Uint8Array | undefined;
    hover(file: string, line: number, column: number): string;
    actions(file: string): string;
    parses(file: string): boolean;
    explain(): string;
    listing(form: string): string | undefined;
    listing_at(form: string, file: string, line: number, column: number): string | undefined;
  }
}

declare module "medlar-formatter" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  /** Throws a string if it refuses. */
  export function format(name: string, text: string): string;
}
