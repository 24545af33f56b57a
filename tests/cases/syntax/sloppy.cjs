// What only sloppy code can do.
console.log(typeof inBlock, this);
{ function inBlock() { return "block"; } }
if (true) function inIf() { return "if"; }
console.log(inBlock(), inIf());
function receiver() { return this; }
console.log(receiver() === globalThis, typeof receiver.call(1), (function () { "use strict"; return this; })());
implicit = 1;
console.log(globalThis.implicit, delete implicit, typeof implicit);
(function own() { own = 1; Object.freeze([1])[0] = 2; console.log(typeof own); })();
function collect(a, a) { return [a, arguments.length, arguments.callee === collect, [...arguments], String(arguments)]; }
console.log(collect(1, 2, 3));
function aliased(a, b) {
  a = "a"; b = "b";
  const first = [arguments[0], arguments[1], arguments.length];
  arguments[0] = "changed";
  return [first, a, (() => (a += "!", arguments[0]))()];
}
console.log(aliased(1), aliased(1, 2));
var outer = "outer", scope = { inner: 1, hidden: 1, self() { return this === scope; }, [Symbol.unscopables]: { hidden: true } };
var hidden = "visible";
with (scope) with ({ nested: 2 }) {
  var inner = nested + 1;
  outer += "!";
  var later = () => [inner, typeof nested, typeof absent];
  console.log(self(), hidden, { inner }, delete nested);
}
console.log(outer, inner, scope.inner, later());
