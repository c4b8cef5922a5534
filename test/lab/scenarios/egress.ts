// The cluster's proxy and trust bundle.
import { rmSync, writeFileSync } from "node:fs";
import { proxyLoginFile } from "../../../lab/internet/proxy";
import { newAuthority } from "../../../lab/pki";
import { PROXY } from "../../../lab/places";
import { readChain } from "../../../model/config/chain";
import { findLeaks } from "../support/leaks";
import { oc, ocGet } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const BUNDLE = ["configmap", "user-ca-bundle", "--namespace=openshift-config"];

export const clusterProxy = () => ocGet("proxy", "cluster");
const readBundle = async () => (await ocGet(...BUNDLE)).data["ca-bundle.crt"];

export async function trustedSubjects() {
  return readChain(await readBundle()).map(({ subject }) => subject);
}

export async function trustByHand(certificate) {
  const data = { "ca-bundle.crt": `${await readBundle()}${certificate}` };
  await oc(["patch", ...BUNDLE, `--patch=${JSON.stringify({ data })}`]);
}

/** What each pool's nodes run. It fails while a rollout is under way. */
export async function nodeConfigs() {
  const { items } = await ocGet("machineconfigpools");
  const names = (part) => items.map((pool) => pool[part].configuration.name);
  expect(names("status")).toEqual(names("spec"));
  return names("status");
}

/** For a cluster with the bastion's registry, and without a proxy. */
export function proxyComesAndGoes(stack, commandLines) {
  const password = "canary-of-the-proxy";
  const url = `http://me:${password}@${PROXY.host}:${PROXY.port}`;
  let before;

  test("the nodes get a new proxy and authority, and its password shows nowhere", async () => {
    before = await nodeConfigs();
    writeFileSync(proxyLoginFile(), `me:${password}`);
    stack.set({ trustBundle: newAuthority("the proxy").cert });
    await stack.setSecret("proxy.https", url);
    await stack.up();
    const { status } = await clusterProxy();
    expect(status).toEqual({ httpsProxy: url, noProxy: expect.stringContaining(".ocp.example.com") });
    expect(await trustedSubjects()).toEqual(["CN=shiftyard registry", "CN=the proxy"]);
    expect(await nodeConfigs()).not.toEqual(before);
    expect(await findLeaks(stack, [password], commandLines)).toEqual([]);
  });

  test("they give both up again, and keep the registry's authority", async () => {
    stack.set({ proxy: undefined, trustBundle: undefined });
    await stack.up();
    rmSync(proxyLoginFile());
    expect((await clusterProxy()).spec).toEqual({ trustedCA: { name: "user-ca-bundle" } });
    expect(await trustedSubjects()).toEqual(["CN=shiftyard registry"]);
    expect(await nodeConfigs()).toEqual(before);
  });

  endsOnEmptyPreview(stack);
}
