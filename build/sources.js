// The files that dist/ is built from, and the stamps that say whether a part of it is current.
const { createHash } = require("node:crypto");
const { existsSync, readdirSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { dependencies } = require("../package.json");

const ROOT = join(__dirname, "..");
const DIST = join(ROOT, "dist");
const LIBRARY_FOLDERS = ["model", "io", "components", "stacks"];

/** Returns paths from the root. An editor's lock files start with a dot, and are left out. */
function sourcesIn(folders) {
  return folders
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((path) => /[\\/][^.\\/][^\\/]*\.(ts|js|json)$/.test(path))
    .sort();
}

function digestOfInputs() {
  // The command's bundle holds its dependencies, so their installed versions count too.
  const installed = Object.keys(dependencies).map((name) => `node_modules/${name}/package.json`);
  const sources = sourcesIn([...LIBRARY_FOLDERS, "scripts", "build"]);
  const hash = createHash("sha256");
  for (const path of ["package.json", "tsconfig.json", ...installed, ...sources]) {
    hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest("hex");
}

/** Runs `build` unless the stamp of that part of dist/ says that it was made from these very inputs. */
function whenOutdated(part, build) {
  const stamp = join(DIST, `${part}.stamp`);
  const digest = digestOfInputs();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  // A build that fails halfway must not count as the earlier one when the edit is undone.
  if (existsSync(stamp)) writeFileSync(stamp, "");
  build();
  writeFileSync(stamp, digest);
}

module.exports = { DIST, LIBRARY_FOLDERS, ROOT, sourcesIn, whenOutdated };
