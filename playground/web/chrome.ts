// The parts of the page that hold no state of the application's: shortcuts, the theme, the divider and downloads.

export type Command = "run" | "race" | "stop" | "format";

/** Also read by the script in `index.html`, before the first paint. */
const THEME_KEY = "medlar.theme";

export function onCommand(listener: (command: Command) => void): void {
  const onShortcut = (event: KeyboardEvent) => {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    listener(command);
  };
  // These come before the editor's own keys. Escape comes after them, since it also closes things.
  addEventListener("keydown", onShortcut, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector(":popover-open")) listener("stop");
  });
  addEventListener("keydown", moveAmongSiblings);
}

function commandFor({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): Command | undefined {
  if ((ctrlKey || metaKey) && key === "Enter") return shiftKey ? "race" : "run";
  if (((ctrlKey || metaKey) && key === "s") || (shiftKey && altKey && code === "KeyF")) return "format";
  return undefined;
}

/** Arrow keys move through a list of tabs, which they select, or through a menu. */
function moveAmongSiblings({ key, target }: KeyboardEvent): void {
  if (!(target instanceof HTMLButtonElement)) return;
  const tabs = target.closest("[role=tablist]");
  const group = tabs ?? document.querySelector(".menu:popover-open");
  const step = (tabs ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(key) * 2 - 1;
  if (!group || step < -1) return;
  const items = [...group.querySelectorAll<HTMLElement>("[role=tab], .menu-item")].filter((item) => item.offsetParent);
  const next = items.at((items.indexOf(target) + step) % items.length);
  if (tabs) next?.click();
  next?.focus();
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    // Choosing what the system has goes back to following it.
    if (dataset.theme === system) localStorage.removeItem(THEME_KEY);
    else localStorage.setItem(THEME_KEY, dataset.theme);
  } catch {
    // Without storage, the choice lasts until the page is closed.
  }
}

export function makeDivider(divider: HTMLElement): void {
  const moveTo = (percent: number) => {
    const clamped = Math.round(Math.max(25, Math.min(75, percent)) * 10) / 10;
    divider.ariaValueNow = String(clamped);
    document.documentElement.style.setProperty("--split", `${clamped}%`);
  };
  moveTo(52);
  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
  });
  divider.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -2, ArrowRight: 2 }[key];
    if (step) moveTo(Number(divider.ariaValueNow) + step);
  });
}

export function reveal(element: Element): void {
  element.scrollIntoView({ block: "nearest" });
}

export function download(name: string, bytes: Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

export function drawRows(canvas: HTMLCanvasElement, top: number, rgba: Uint8Array): void {
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), canvas.width), 0, top);
}
