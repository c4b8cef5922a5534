import { versionsOf } from "../model/openshift3/release";
import { workerNames } from "../model/plan/pools";
import { loadStack, type StackOptions } from "./stack-option";

export async function check(options: StackOptions): Promise<void> {
  const { file, config } = await loadStack(options);
  const { name, baseDomain, version, cloud, masters } = config;
  const okd = version.major === 3 ? versionsOf(config).type === "origin" : version.product === "okd";
  const product = okd ? "OKD" : "OpenShift";
  const more = (["etcd", "infra"] as const).map((pool) =>
    config[pool]?.count ? `, ${config[pool].count} ${pool}` : "",
  );
  const nodes =
    config.kind === "nested"
      ? "one nested node"
      : `${counted(masters.count, "master")}${more.join("")} and ${counted(workerNames(config).length, "worker")}`;
  console.log(`${file} is valid: ${name}.${baseDomain}, ${product} ${version.version} on ${cloud}, ${nodes}`);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
