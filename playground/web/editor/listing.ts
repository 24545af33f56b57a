// A read-only view of IR or WAT.

import { StreamLanguage } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Form } from "../protocol.ts";
import { appearance } from "./appearance.ts";

const STRING = /^"(?:[^"\\]|\\.)*"?/;
const NUMBER = /^[-+]?(?:0x[\da-f.]+(?:p[-+]?\d+)?|\d[\d.]*(?:e[-+]?\d+)?)/;

const TOKENS: Record<Form, [RegExp, string | null][]> = {
  ir: [
    [STRING, "string"],
    [/^(?:function|jump|branch|switch|invoke|resume|return|unreachable)\b/, "keyword"],
    [/^;;.*|^cold\b/, "comment"],
    [/^[bf]\d+\b/, "labelName"],
    [/^v\d+\b/, null],
    [/^[A-Z][\w.]*/, "keyword"],
    [/^[a-z_][\w~]*/, "typeName"],
    [NUMBER, "number"],
  ],
  wat: [
    [/^;;.*|^\(;.*?;\)/, "comment"],
    [STRING, "string"],
    [/^\$(?:"[^"]*"|[^\s()]+)/, "labelName"],
    [/^(?:[if](?:32|64)|v128|funcref)(?![.\w])/, "typeName"],
    [/^(?:module|func|param|result|local|global|type|import|export|memory|table|elem|data)(?![.\w])/, "keyword"],
    [/^(?:block|loop|if|else|end|br|br_if|br_table|return|call|call_indirect|unreachable)\b/, "keyword"],
    [/^[a-z][\w.]*/, null],
    [NUMBER, "number"],
  ],
};

function language(form: Form): StreamLanguage<unknown> {
  return StreamLanguage.define({
    token(stream) {
      const rule = TOKENS[form].find(([pattern]) => stream.match(pattern));
      if (!rule) stream.next();
      return rule ? rule[1] : "punctuation";
    },
  });
}

const LANGUAGES = { ir: language("ir"), wat: language("wat") };

let view: EditorView | undefined;
let shown: string | undefined;

export function showListing(parent: HTMLElement, form: Form, text: string): void {
  view ??= new EditorView();
  if (view.dom.parentElement !== parent) parent.append(view.dom);
  if (text === shown) return;
  shown = text;
  const label = EditorView.contentAttributes.of({ "aria-label": form.toUpperCase(), inputmode: "none" });
  const extensions = [appearance, LANGUAGES[form], EditorState.readOnly.of(true), label];
  view.setState(EditorState.create({ doc: text, extensions }));
  view.scrollDOM.scrollTo(0, 0);
}
