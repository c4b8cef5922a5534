import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { load } from "js-yaml";
import { toYaml } from "../../model/render/yaml";
import { Failure } from "../failure";
import { keepOutOfGit } from "../git-ignore";

const MARK = "# Written by shiftyard tunnel, and removed when it ends.\n";

/** The server keeps its name, so its certificate fits, and `oc login` finds the OAuth route the same way. */
export function writeKubeconfig(original: string, proxyUrl: string, wanted?: string): { path: string; remove(): void } {
  const config = load(original) as { clusters: { cluster: Record<string, string> }[] };
  for (const { cluster } of config.clusters) cluster["proxy-url"] = proxyUrl;

  const path = wanted ? resolve(wanted) : join(mkdtempSync(join(tmpdir(), "shiftyard-")), "kubeconfig");
  if (existsSync(path) && !readFileSync(path, "utf8").startsWith(MARK)) {
    throw new Failure(`${path} exists, and is not from an earlier tunnel. Choose another file.`);
  }
  mkdirSync(dirname(path), { recursive: true });
  keepOutOfGit(path);
  rmSync(path, { force: true });
  writeFileSync(path, MARK + toYaml(config), { mode: 0o600, flag: "wx" });
  return { path, remove: () => rmSync(wanted ? path : dirname(path), { recursive: true, force: true }) };
}
