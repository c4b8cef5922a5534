import { loadStack, type StackOptions } from "./stack-option";

export function check(options: StackOptions): void {
  const { file, config } = loadStack(options);
  const { name, baseDomain, version, cloud, masters, workers } = config;
  const product = version.product === "okd" ? "OKD" : "OpenShift";
  const nodes = `${counted(masters.count, "master")} and ${counted(workers.count, "worker")}`;
  console.log(`${file} is valid: ${name}.${baseDomain}, ${product} ${version.version} on ${cloud}, ${nodes}`);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
