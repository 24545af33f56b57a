exports.kept = 1;
Object.defineProperty(exports, "defined", { value: 2 });
