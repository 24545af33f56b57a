// `util.styleText`.

import type { Properties } from "../core/types.ts";
import { codedTypeError, requireOptions, requireString } from "./errors.ts";
import { primitiveText } from "./inspect/primitives.ts";
import { quote } from "./inspect/quote.ts";
import { stdoutObject } from "./output.ts";
import { endsWith, head, replaceAll, split, startsWith } from "./text.ts";

/** Each name, and the codes that turn it on and off. */
const STYLES =
  "reset 0 0,bold 1 22,dim 2 22,italic 3 23,underline 4 24,blink 5 25,inverse 7 27,hidden 8 28,strikethrough 9 29,\
doubleunderline 21 24,black 30 39,red 31 39,green 32 39,yellow 33 39,blue 34 39,magenta 35 39,cyan 36 39,white 37 39,\
bgBlack 40 49,bgRed 41 49,bgGreen 42 49,bgYellow 43 49,bgBlue 44 49,bgMagenta 45 49,bgCyan 46 49,bgWhite 47 49,\
framed 51 54,overlined 53 55,gray 90 39,redBright 91 39,greenBright 92 39,yellowBright 93 39,blueBright 94 39,\
magentaBright 95 39,cyanBright 96 39,whiteBright 97 39,bgGray 100 49,bgRedBright 101 49,bgGreenBright 102 49,\
bgYellowBright 103 49,bgBlueBright 104 49,bgMagentaBright 105 49,bgCyanBright 106 49,bgWhiteBright 107 49,grey 90 39,\
blackBright 90 39,bgGrey 100 49,bgBlackBright 100 49,faint 2 22,crossedout 9 29,strikeThrough 9 29,crossedOut 9 29,\
conceal 8 28,swapColors 7 27,swapcolors 7 27,doubleUnderline 21 24";

/** It ends both bold and dim text, so it must stay where an inner style has it. */
const NORMAL_WEIGHT = "\x1b[22m";

interface Style {
  readonly $open: string;
  readonly $close: string;
}

export function styleText(format: unknown, value: unknown, given?: unknown): string {
  const text = requireString(value, "text");
  const options = requireOptions(given);
  const formats = intrinsic.isArray(format) ? format : [format];
  let opening = "";
  let closing = "";
  let body = text;
  for (let i = 0; i < formats.length; i++) {
    const name = formats[i];
    if (name === "none") continue;
    const style = styleNamed(typeof name === "string" ? name : "", intrinsic.isObject(name) ? "[Object]" : name);
    opening += style.$open;
    closing = style.$close + closing;
    body = reopened(body, style);
  }
  const isShown = options?.validateStream === false || ((options?.stream ?? stdoutObject) as Properties).isTTY;
  return isShown ? opening + body + closing : text;
}

/** Takes the style up again wherever an inner one ends it too soon. */
function reopened(text: string, style: Style): string {
  const { $open: open, $close: close } = style;
  const ending = endsWith(text, close) ? close : "";
  return (
    replaceAll(head(text, text.length - ending.length), close, close === NORMAL_WEIGHT ? close + open : open) + ending
  );
}

function styleOf(open: string, close: string): Style {
  return { $open: `\x1b[${open}m`, $close: `\x1b[${close}m` };
}

function styleNamed(name: string, received: unknown): Style {
  "use shared";
  if (startsWith(name, "#")) return colorStyle(name);
  const styles = split(STYLES, ",");
  let names = "";
  for (let i = 0; i < styles.length; i++) {
    const parts = split(styles[i], " ");
    if (parts[0] === name) return styleOf(parts[1], parts[2]);
    names = `${names}${i === 0 ? "" : ", "}'${parts[0]}'`;
  }
  throw invalidFormat(`one of: ${names}`, typeof received === "string" ? quote(received) : primitiveText(received));
}

function colorStyle(color: string): Style {
  let isValid = color.length === 4 || color.length === 7;
  for (let i = 1; i < color.length; i++) {
    isValid &&= pure.string_contains("0123456789abcdefABCDEF", pure.string_slice(color, i, i + 1));
  }
  if (!isValid) throw invalidFormat("a valid hex color (#RGB or #RRGGBB)", quote(color));
  const width = color.length === 4 ? 1 : 2;
  let codes = "38;2";
  for (let at = 1; at < color.length; at += width) {
    codes = `${codes};${(pure.parse_int(pure.string_slice(color, at, at + width), 16) * (width === 1 ? 17 : 1)) | 0}`;
  }
  return styleOf(codes, "39");
}

function invalidFormat(requirement: string, received: string): object {
  return codedTypeError(`The argument 'format' must be ${requirement}. Received ${received}`, "ERR_INVALID_ARG_VALUE");
}
