console.log(process.argv.join(" "));
console.log(Object.assign(new Error("outer", { cause: new Error("inner") }), { code: 7 }));
process.exitCode = 200;
