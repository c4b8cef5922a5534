// npm run build, and npm's `prepare`. npx runs that before each command in a checkout, so a current build must be quick.
const { execFileSync } = require("node:child_process");
const { rmSync } = require("node:fs");
const { join } = require("node:path");
const { buildJavaScript } = require("./javascript");
const { DIST, whenOutdated } = require("./sources");

buildJavaScript();
whenOutdated("types", () => {
  rmSync(join(DIST, "types"), { recursive: true, force: true });
  const tsc = [require.resolve("typescript/bin/tsc"), "--project", __dirname];
  execFileSync(process.execPath, tsc, { stdio: ["ignore", 2, 2], timeout: 600_000 });
});
