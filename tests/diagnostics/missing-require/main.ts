if (process.argv[2]) console.log(require("./absent.cjs"));
