// A checkout never runs a build that is older than its source. An installed package has no source and no compiler.
const { existsSync } = require("node:fs");
const { join } = require("node:path");

const isCheckout = existsSync(join(__dirname, "../stacks"));
if (isCheckout) require("./javascript").buildJavaScript();
