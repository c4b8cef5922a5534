// Projects that have the product as a package. They are made before a lab starts, as npm cannot reach its registry from one.
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { devDependencies, peerDependencies } from "../../../package.json";

/** The lab has plugins for these versions of the SDKs alone. */
const PEERS = Object.keys(peerDependencies).map((name) => `${name}@${devDependencies[name]}`);
/** What `pulumi new typescript` installs besides. The tarball's project does without a compiler. */
const COMPILER = ["typescript", "@types/node"].map((name) => `${name}@${devDependencies[name]}`);

const npm = (cwd, ...args) => run(["npm", "--no-audit", "--no-fund", ...args], { cwd, timeout: 600_000 });

/** The URL of a repository with the checkout as it is now, committed or not. */
async function commitTo(parent) {
  const repository = join(parent, "shiftyard.git");
  const git = [
    "git",
    `--git-dir=${repository}`,
    `--work-tree=${CHECKOUT}`,
    "-c",
    "user.name=lab",
    "-c",
    "user.email=lab@example.com",
  ];
  await run(["git", "init", "--bare", repository]);
  await run([...git, "add", "--all"], { cwd: CHECKOUT });
  await run([...git, "commit", "--no-gpg-sign", "--message=The checkout"], { cwd: CHECKOUT });
  return `git+file://${repository}`;
}

/** Installs it from a tarball and from git, each in an empty folder, and names their parent in SHIFTYARD_PACKAGES. */
export async function withPackages(action) {
  const parent = mkdtempSync("/var/tmp/shiftyard-packages-");
  try {
    const tarball = await npm(CHECKOUT, "pack", "--silent", "--pack-destination", parent);
    for (const [name, source] of Object.entries({ tarball: `../${tarball}`, git: await commitTo(parent) })) {
      mkdirSync(join(parent, name));
      const others = name === "git" ? [...PEERS, ...COMPILER] : PEERS;
      await npm(join(parent, name), "install", "--prefer-offline", "--prefix=.", source, ...others);
    }
    for (const example of ["components", "vpc"]) {
      const from = join(parent, "git/node_modules/shiftyard/examples", example);
      cpSync(from, join(parent, "git", example), { recursive: true });
    }
    process.env.SHIFTYARD_PACKAGES = parent;
    return await action();
  } finally {
    rmSync(parent, { recursive: true, force: true });
  }
}

export const packaged = (...path) => join(process.env.SHIFTYARD_PACKAGES, ...path);
