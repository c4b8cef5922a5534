import { join } from "node:path";
import { AWS_ENDPOINT, inLab, PUBLIC_POOL } from "../places";
import { moto } from "../setup/conda";
import { daemon, eventually } from "../shell";
import type { LabCloud, World } from "../world";
import { AMIS } from "./images";

/** Calls the lab's own additions to moto. */
export async function askAws<T>(action: string, argument: string = ""): Promise<T> {
  const response = await fetch(`${AWS_ENDPOINT}/lab/${action}/${argument}`, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`The lab's AWS failed on ${action}; see ${inLab("logs/aws.log")}`);
  return (await response.json()) as T;
}

export const labAws: LabCloud = {
  read: () => askAws<World>("world"),
  poweredOff: (machine) => askAws("stop", machine),
};

export async function startAws(): Promise<void> {
  const settings = JSON.stringify({ port: new URL(AWS_ENDPOINT).port, publicPool: PUBLIC_POOL, images: AMIS });
  const env = { MOTO_EC2_LOAD_DEFAULT_AMIS: "false", PYTHONPYCACHEPREFIX: join(moto.folder, "pycache") };
  daemon([join(moto.folder, "bin/python"), join(__dirname, "server.py"), settings], inLab("logs/aws.log"), { env });
  await eventually(`moto to start; see ${inLab("logs/aws.log")}`, 120, () => labAws.read());
}
