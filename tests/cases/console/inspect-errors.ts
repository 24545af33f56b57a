// Errors, without their frames, which differ from Node's.
function bare<E extends Error>(error: E, properties: object = {}): E {
  error.stack = error.stack!.split("\n    at")[0];
  return Object.assign(error, properties);
}
class MyError extends Error {}
class Oops extends RangeError {}

console.log(bare(new Error("x")), bare(new Error("")), [bare(new TypeError("a\nb", { cause: bare(new Error("c")) }))]);
console.log(bare(new Error("m"), { code: 1, name: "Foo" }), bare(new Error("hello"), { name: "ell" }));
console.log(bare(new MyError("m")), bare(new Oops("m")), Object.create(Error.prototype), TypeError.prototype);
console.log(bare(new AggregateError([bare(new Error("a"))], "m")), bare(new Error("m", { cause: undefined })));
console.log(bare(new Error("q"), { stack: undefined }), bare(new Error("q"), { stack: 5 }));
const framed = bare(new Error("q"), { stack: "Error: q\n    at x", a: 1 });
console.log(framed, { framed }, [[[framed]]]);
const own = bare(new Error("self"));
own.cause = own;
console.log(own);
