import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SAMPLE_NETWORK } from "../model/plan";
import { planAndRender } from "../model/render";
import { loadStack, type StackOptions } from "./stack-option";
import { Failure } from "./failure";
import { keepOutOfGit } from "./git-ignore";

const SOMETIMES_RENDERED = RegExp(
  String.raw`^(ignition/(bootstrap|[a-z0-9]+-\d+)\.ign|zones/.+\.zone|(named|dnsmasq|nginx|squid|keepalived)\.conf|haproxy\.cfg|` +
    String.raw`manifests/(99-\w+-shiftyard-[\w-]+\.yaml|cluster-network-03-config\.yml)|` +
    String.raw`(rmc|storage|registry|inventory|install-config)\.yaml|CentOS-Base\.repo|(domain|network|firewalld)\.xml)$`,
);

export async function render(options: StackOptions & { out: string }): Promise<void> {
  const { config } = await loadStack(options);
  const { plan, files } = planAndRender(config);
  clear(options.out, Object.keys(files));
  for (const name of Object.keys(files)) mkdirSync(dirname(join(options.out, name)), { recursive: true });
  // The folder itself is not ignored, since it may also hold files of the user's own.
  for (const entry of new Set(Object.keys(files).map((name) => name.replace(/\/.*/, "")))) {
    keepOutOfGit(join(options.out, entry), { mayBeTracked: true });
  }
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(options.out, name), content);
  }
  if (plan.machines.some(({ address }) => address === null) || plan.dns.outside === "wildcard") {
    console.error(`The cloud has yet to pick some addresses. Those in ${SAMPLE_NETWORK} stand for them.`);
  }
  if (plan.services.dhcp) console.error("In dnsmasq.conf, the router and the hardware addresses are samples.");
  console.log(`Wrote ${Object.keys(files).length} files to ${options.out}`);
}

/** Removes what an earlier render wrote, which may no longer apply. Overwrites nothing of the user's own. */
function clear(out: string, names: string[]): void {
  mkdirSync(out, { recursive: true });
  const present = readdirSync(out);
  if (!present.includes("plan.json")) {
    const taken = present.find((entry) => names.some((name) => name.split("/")[0] === entry));
    if (taken) throw new Failure(`${join(out, taken)} is not from an earlier render. Choose another folder.`);
    return;
  }
  const nested = ["ignition", "manifests", "zones"]
    .filter((folder) => present.includes(folder))
    .flatMap((folder) => readdirSync(join(out, folder)).map((name) => `${folder}/${name}`));
  for (const name of [...present, ...nested].filter((path) => SOMETIMES_RENDERED.test(path))) rmSync(join(out, name));
}
