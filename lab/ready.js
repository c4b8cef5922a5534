// Runs before npm start, npm test and npm run lab, when npm may have installed nothing yet.
// With "lab" it names a missing prerequisite; then it installs the packages and builds dist/, if either is outdated.
const { spawnSync } = require("node:child_process");
const { statSync } = require("node:fs");
const { join } = require("node:path");

const root = join(__dirname, "..");

function missingForLab() {
  if (process.platform !== "linux" || process.arch !== "x64") {
    return ["Linux on x86_64. Use a virtual machine with Debian 12 or Ubuntu 24.04. `npm test` runs anywhere."];
  }
  const missing = [];
  if (process.getuid() !== 0) {
    missing.push('root, for network namespaces and loop disks. Run: sudo env "PATH=$PATH" npm start');
  }
  if (spawnSync("micromamba", ["--version"]).status !== 0) {
    missing.push(
      "micromamba on the PATH. See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html",
    );
  }
  return missing;
}

const missing = process.argv[2] === "lab" ? missingForLab() : [];
if (missing.length > 0) {
  console.error(missing.map((what) => `The lab needs ${what}`).join("\n"));
  process.exit(1);
}

const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  console.error("Installing the npm packages");
  // No package needs its install script, and one of them would download a Pulumi plugin.
  const install = "npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error";
  const { status } = spawnSync(install, { cwd: root, shell: true, stdio: ["ignore", 2, 2], timeout: 900_000 });
  if (status !== 0) process.exit(status ?? 1);
}

require("../build/refresh");
