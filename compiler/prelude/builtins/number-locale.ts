// Numbers as the locale en-US shows them.

import { toString } from "../core/conversions.ts";
import { rangeError, typeError } from "../core/errors.ts";
import type { Properties } from "../core/types.ts";
import {
  choice,
  digitCount,
  isListed,
  optionsObject,
  outOfRange,
  requireDefaultLocale,
  requireUsual,
} from "./locale-options.ts";
import { isFinite } from "./number-globals.ts";
import { checkLength, notSupported } from "./string-support.ts";

const METHOD = "Number.prototype.toLocaleString";

/** How many digits before the point it takes for there to be commas. */
const GROUPS_ALWAYS = 4;
const GROUPS_FROM_TWO = 5;
const GROUPS_NEVER = 1000;

const CURRENCY_SYMBOLS =
  " USD:$ EUR:€ GBP:£ JPY:¥ AUD:A$ BRL:R$ CAD:CA$ CNY:CN¥ HKD:HK$ ILS:₪ INR:₹ KRW:₩ MXN:MX$ NZD:NZ$ PHP:₱ TWD:NT$ VND:₫ ";
/** These are shown by their codes. */
const PLAIN_CURRENCIES = " AED ARS CHF CZK DKK EGP MYR NGN NOK PLN RON RUB SAR SEK SGD THB TRY UAH ZAR ";
const WHOLE_CURRENCIES = " JPY KRW VND ";

/** By powers of a thousand. */
const SHORT_SCALES = "KMBT";

interface Digits {
  readonly $leastWhole: number;
  readonly $isSignificant: boolean;
  readonly $least: number;
  readonly $most: number;
  /** Two significant digits, or all of those before the point, as compact numbers have by default. */
  readonly $isBrief: boolean;
}

export function localeNumber(x: number, locales: unknown, options: unknown): string {
  requireDefaultLocale(locales);
  if (options !== undefined) return withOptions(x, optionsObject(options, METHOD));
  const size = isFinite(x) ? pure.number_to_grouped(x, 0, 1, false, 0, 3, GROUPS_ALWAYS) : unbounded(x);
  return isNegative(x) ? `-${size}` : size;
}

function unbounded(x: number): string {
  return x !== x ? "NaN" : "∞";
}

function isNegative(x: number): boolean {
  return x < 0 || 1 / x < 0;
}

function withOptions(x: number, options: Properties): string {
  requireUsual(options.numberingSystem, "latn", "numberingSystem");
  const style = choice(options.style, " decimal percent currency unit ", "style", METHOD);
  if (style === "unit") throw notSupported("The style unit");
  const currency = style === "currency" ? currencyCode(options.currency) : undefined;
  requireUsual(options.currencyDisplay, "symbol", "currencyDisplay");
  requireUsual(options.currencySign, "standard", "currencySign");
  const isCompact = options.notation === "compact";
  if (!isCompact) requireUsual(options.notation, "standard", "notation");
  requireUsual(options.compactDisplay, "short", "compactDisplay");

  const cents = currency === undefined || isCompact || isListed(currency, WHOLE_CURRENCIES) ? 0 : 2;
  const usualMost = style === "percent" ? 0 : currency === undefined || isCompact ? 3 : cents;
  const digits = digitsOf(options, cents, usualMost, isCompact);
  const groupsFrom = groupingOf(options.useGrouping, isCompact);
  const signs = choice(options.signDisplay, " auto never always exceptZero negative ", "signDisplay", METHOD);
  const shift = style === "percent" ? 2 : 0;
  let size = unbounded(x);
  if (isFinite(x)) size = isCompact ? compact(x, shift, digits, groupsFrom) : grouped(x, shift, digits, groupsFrom);
  const symbol = currency === undefined ? "" : currencySymbol(currency, isFinite(x));
  return `${signOf(x, size, signs)}${symbol}${size}${style === "percent" ? "%" : ""}`;
}

function currencyCode(value: unknown): string {
  if (value === undefined) throw typeError("Currency code is required with currency style.");
  const code = toString(value);
  if (code.length !== 3) throw rangeError(`Invalid currency code : ${code}`);
  return checkLength(pure.string_to_upper_case(code));
}

function currencySymbol(code: string, isBeforeDigit: boolean): string {
  "use shared";
  if (isListed(code, PLAIN_CURRENCIES)) return isBeforeDigit ? `${code}\u00a0` : code;
  const at = pure.string_index_of(CURRENCY_SYMBOLS, ` ${code}:`, 0);
  if (at < 0) throw notSupported(`The currency ${code}`);
  const start = at + code.length + 2;
  return pure.string_slice(CURRENCY_SYMBOLS, start, pure.string_index_of(CURRENCY_SYMBOLS, " ", start));
}

/** SetNumberFormatDigitOptions. */
function digitsOf(options: Properties, usualLeast: number, usualMost: number, isCompact: boolean): Digits {
  const leastWhole = digitCount(options.minimumIntegerDigits, 1, 21, "minimumIntegerDigits") ?? 1;
  requireUsual(options.roundingIncrement, 1, "roundingIncrement");
  requireUsual(options.roundingMode, "halfExpand", "roundingMode");
  requireUsual(options.roundingPriority, "auto", "roundingPriority");
  requireUsual(options.trailingZeroDisplay, "auto", "trailingZeroDisplay");
  const fewest = digitCount(options.minimumSignificantDigits, 1, 21, "minimumSignificantDigits");
  const greatest = digitCount(options.maximumSignificantDigits, fewest ?? 1, 21, "maximumSignificantDigits");
  if (fewest !== undefined || greatest !== undefined) {
    return {
      $leastWhole: leastWhole,
      $isSignificant: true,
      $least: fewest ?? 1,
      $most: greatest ?? 21,
      $isBrief: false,
    };
  }
  const givenLeast = digitCount(options.minimumFractionDigits, 0, 100, "minimumFractionDigits");
  const givenMost = digitCount(options.maximumFractionDigits, 0, 100, "maximumFractionDigits");
  const least = givenLeast ?? intrinsic.min(usualLeast, givenMost ?? usualLeast);
  const most = givenMost ?? intrinsic.max(usualMost, least);
  if (least > most) throw outOfRange("maximumFractionDigits");
  const isBrief = isCompact && givenLeast === undefined && givenMost === undefined;
  return { $leastWhole: leastWhole, $isSignificant: false, $least: least, $most: most, $isBrief: isBrief };
}

function groupingOf(value: unknown, isCompact: boolean): number {
  if (value === undefined || value === "auto") return isCompact ? GROUPS_FROM_TWO : GROUPS_ALWAYS;
  if (!value) return GROUPS_NEVER;
  if (value === "min2") return GROUPS_FROM_TWO;
  if (value !== true) requireUsual(value, "always", "useGrouping");
  return GROUPS_ALWAYS;
}

function grouped(x: number, shift: number, digits: Digits, groupsFrom: number): string {
  "use shared";
  const isSignificant = digits.$isBrief ? wholeDigits(x, shift) < 2 : digits.$isSignificant;
  const most = digits.$isBrief ? (isSignificant ? 2 : 0) : digits.$most;
  return pure.number_to_grouped(x, shift, digits.$leastWhole, isSignificant, digits.$least, most, groupsFrom);
}

/** How many digits there are before the point, without rounding. */
function wholeDigits(x: number, shift: number): number {
  return pure.string_index_of(pure.number_to_grouped(x, shift, 1, false, 1, 400, GROUPS_NEVER), ".", 0);
}

function compact(x: number, shift: number, digits: Digits, groupsFrom: number): string {
  "use shared";
  let scale = intrinsic.min(((wholeDigits(x, shift) - 1) / 3) | 0, SHORT_SCALES.length);
  const isRoundedUp = pure.parse_float(grouped(x, shift - 3 * scale, digits, GROUPS_NEVER)) >= 1000;
  if (isRoundedUp && scale < SHORT_SCALES.length) scale++;
  const text = grouped(x, shift - 3 * scale, digits, groupsFrom);
  return scale === 0 ? text : text + pure.string_slice(SHORT_SCALES, scale - 1, scale);
}

function signOf(x: number, size: string, signs: string | undefined): string {
  "use shared";
  const sign = isNegative(x) ? "-" : signs === "always" || signs === "exceptZero" ? "+" : "";
  if (signs !== "exceptZero" && signs !== "negative") return signs === "never" ? "" : sign;
  for (let i = 0; i < size.length && x === x; i++) {
    if (!pure.string_contains("0,.", pure.string_slice(size, i, i + 1))) return sign;
  }
  return "";
}
