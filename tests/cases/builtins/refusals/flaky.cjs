let attempt = (globalThis.attempts = (globalThis.attempts ?? 0) + 1);
class Local {}
function read() {
  return attempt;
}
(globalThis.seen ??= []).push({ Local, read });
exports[`attempt${attempt}`] = true;
if (attempt < 3) throw new Error(`attempt ${attempt}`);
