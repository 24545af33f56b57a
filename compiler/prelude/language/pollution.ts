// A computed key can reach any inherited member. If it could change prototypes that way, or define accessors, the
// analysis would have to expect that of every dictionary. So these work only in a program that spells their names.

import { typeError } from "../core/errors.ts";

let namesLegacyAccessors = false;
let namesProto = false;

export function allowLegacyAccessors(): void {
  namesLegacyAccessors = true;
}

export function allowSettingProto(): void {
  namesProto = true;
}

export function requireLegacyAccessors(): void {
  if (!namesLegacyAccessors) throw unspelled("call __defineGetter__ or its like", "their names");
}

export function requireSettingProto(): void {
  if (!namesProto) throw unspelled("set __proto__", "__proto__");
}

export function throwPollution(): never {
  throw unspelled("change a built-in prototype", "prototypes");
}

function unspelled(action: string, subject: string): object {
  "use shared";
  return typeError(`A computed key cannot ${action} in a program that never mentions ${subject}`);
}
