// The package's entry.
require("./refresh");

module.exports = require("../dist/stacks/index.js");
