// What the compiler knows of the name under the pointer.

import { typescriptLanguage } from "@codemirror/lang-javascript";
import type { Extension } from "@codemirror/state";
import { activateHover, hoverTooltip, keymap } from "@codemirror/view";
import { highlightCode } from "@lezer/highlight";
import type { Hover } from "../protocol.ts";
import { hover } from "../services/compiler.ts";
import { highlighter } from "./appearance.ts";
import { element, prose } from "./dom.ts";
import { positionAt, rangeOf } from "./positions.ts";

export function hovers(file: () => string): Extension {
  const tooltip = hoverTooltip(
    async ({ state: { doc } }, offset) => {
      const answer = await hover({ file: file(), ...positionAt(doc, offset) }).catch(() => undefined);
      if (!answer) return null;
      const { from, to } = rangeOf(doc, answer.location);
      return { pos: from, end: to, above: true, create: () => ({ dom: card(answer) }) };
    },
    { hideOnChange: true },
  );
  const key = keymap.of([
    {
      key: "Mod-i",
      run(view) {
        activateHover(view, view.state.selection.main.head, 1, { until: (change) => change.selection !== undefined });
        return true;
      },
    },
  ]);
  return [tooltip, key];
}

function card({ signature, doc, facts }: Hover): HTMLElement {
  const code = element("pre", "hover-signature");
  const put = (text: string, classes: string) => code.append(element("span", classes, text));
  highlightCode(signature, typescriptLanguage.parser.parse(signature), highlighter, put, () => code.append("\n"));
  const card = element("div", "hover", code);
  if (doc) card.append(element("p", "hover-doc", ...prose(doc)));
  const items = facts.map((fact) => element("li", "", ...prose(fact)));
  if (items.length > 0) card.append(element("ul", "hover-facts", ...items));
  return card;
}
