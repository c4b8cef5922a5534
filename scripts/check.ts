import { loadStack, type StackOptions } from "./stack-option";

export async function check(options: StackOptions): Promise<void> {
  const { file, config } = await loadStack(options);
  const { name, baseDomain, version, cloud, masters, workers } = config;
  const product = version.product === "okd" ? "OKD" : "OpenShift";
  const nodes =
    config.kind === "nested"
      ? "one nested node"
      : `${counted(masters.count, "master")} and ${counted(workers.count, "worker")}`;
  console.log(`${file} is valid: ${name}.${baseDomain}, ${product} ${version.version} on ${cloud}, ${nodes}`);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
