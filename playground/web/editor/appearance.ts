// What the editor and the listings share. Their colours are in the style sheets.

import { syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { drawSelection, highlightSpecialChars, keymap } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.modifier, tags.operatorKeyword], class: "syntax-keyword" },
  { tag: [tags.string, tags.regexp, tags.special(tags.string)], class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.self, tags.escape], class: "syntax-literal" },
  { tag: [tags.typeName, tags.className, tags.namespace], class: "syntax-type" },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.function(tags.definition(tags.variableName)),
      tags.labelName,
    ],
    class: "syntax-function",
  },
  { tag: tags.comment, class: "syntax-comment" },
  { tag: [tags.punctuation, tags.operator], class: "syntax-punctuation" },
]);

export const appearance = [
  syntaxHighlighting(highlighter),
  highlightSpecialChars(),
  drawSelection(),
  search({ top: true }),
  keymap.of(searchKeymap),
];
