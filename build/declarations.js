// Builds the library's declarations, so that they pass under Pulumi's default tsconfig.json.
const { execFileSync } = require("node:child_process");
const { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { dirname, join, relative } = require("node:path");
const { DIST, ROOT, whenOutdated } = require("./sources");

const TYPES = join(DIST, "types");
const ZOD_COPY = join(TYPES, "zod");

/**
 * The declarations of zod's locales need `esModuleInterop` or `skipLibCheck`, and Pulumi's default has neither.
 * The settings' types come from zod and need no locale, so they get a copy of its declarations without those.
 */
function copyZod() {
  const zod = join(ROOT, "node_modules/zod");
  const isNeeded = (file) => /^(LICENSE|(index|v4[\\/](classic|core)[\\/].*)\.d\.cts)$/.test(file);
  for (const file of readdirSync(zod, { recursive: true }).filter(isNeeded)) {
    cpSync(join(zod, file), join(ZOD_COPY, file));
  }
  mkdirSync(join(ZOD_COPY, "v4/locales"));
  writeFileSync(join(ZOD_COPY, "v4/locales/index.d.cts"), "export {};\n");
}

function importZodCopy(path) {
  const copy = relative(dirname(path), join(ZOD_COPY, "index.cjs")).replaceAll("\\", "/");
  writeFileSync(path, readFileSync(path, "utf8").replace(/(?<=from |import\()"zod"/g, `"${copy}"`));
}

function buildDeclarations() {
  whenOutdated("types", () => {
    rmSync(TYPES, { recursive: true, force: true });
    const tsc = [require.resolve("typescript/bin/tsc"), "--project", __dirname];
    execFileSync(process.execPath, tsc, { stdio: ["ignore", 2, 2], timeout: 600_000 });
    const own = readdirSync(TYPES, { recursive: true }).filter((file) => file.endsWith(".d.ts"));
    for (const file of own) importZodCopy(join(TYPES, file));
    copyZod();
  });
}

module.exports = { buildDeclarations };
