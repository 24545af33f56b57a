module.exports = require("./kept.cjs");
