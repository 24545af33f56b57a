import { format, initSync } from "medlar-formatter";
import type { FormatterCalls } from "../protocol.ts";
import { serve } from "./serve.ts";

serve(initSync, {
  format({ name, text }) {
    try {
      return { text: format(name, text) };
    } catch (refusal) {
      if (typeof refusal === "string") return { refusal };
      throw refusal;
    }
  },
} satisfies FormatterCalls);
