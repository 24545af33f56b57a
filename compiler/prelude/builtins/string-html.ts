// The methods of Annex B that wrap a string in an HTML element.

import { toString } from "../core/conversions.ts";
import { replaceAll } from "./string-replace.ts";
import { thisText } from "./string-support.ts";

/** CreateHTML. */
function element(receiver: unknown, method: string, tag: string, attribute?: string, value?: unknown): string {
  "use shared";
  const content = thisText(receiver, method);
  if (attribute === undefined) return `<${tag}>${content}</${tag}>`;
  return `<${tag} ${attribute}="${intrinsic.call(replaceAll, toString(value), '"', "&quot;")}">${content}</${tag}>`;
}

export function anchor(this: unknown, name: unknown): string {
  return element(this, "anchor", "a", "name", name);
}

export function big(this: unknown): string {
  return element(this, "big", "big");
}

export function blink(this: unknown): string {
  return element(this, "blink", "blink");
}

export function bold(this: unknown): string {
  return element(this, "bold", "b");
}

export function fixed(this: unknown): string {
  return element(this, "fixed", "tt");
}

export function fontcolor(this: unknown, color: unknown): string {
  return element(this, "fontcolor", "font", "color", color);
}

export function fontsize(this: unknown, size: unknown): string {
  return element(this, "fontsize", "font", "size", size);
}

export function italics(this: unknown): string {
  return element(this, "italics", "i");
}

export function link(this: unknown, url: unknown): string {
  return element(this, "link", "a", "href", url);
}

export function small(this: unknown): string {
  return element(this, "small", "small");
}

export function strike(this: unknown): string {
  return element(this, "strike", "strike");
}

export function sub(this: unknown): string {
  return element(this, "sub", "sub");
}

export function sup(this: unknown): string {
  return element(this, "sup", "sup");
}
