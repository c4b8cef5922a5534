// What applications see of their clients, with the PROXY protocol and without.
import { FORWARDED_FOR } from "../../../lab/openshift/node/servers";
import { ADDRESSES } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { fromNode, machine } from "../support/machines";

export const OPERATOR = ADDRESSES.operator;

/** The retries are for a load balancer's probes, which follow a router's restart within seconds. */
const curl = (url) => ["curl", "--silent", "--insecure", "--fail", "--head", "--retry", "5", "--retry-all-errors", url];
const clientIn = (headers) => RegExp(`${FORWARDED_FOR}: (\\S*)`).exec(headers)?.[1];

export async function expectSeenAs(stack, address) {
  const { consoleUrl } = await stack.outputs();
  for (const url of [consoleUrl, consoleUrl.replace("https:", "http:")]) {
    expect([url, clientIn(await run(curl(url)))]).toEqual([url, address]);
  }
}

/** Switches it, and then back. */
export function proxyProtocol(stack) {
  test.each(["a switch", "the switch back"])("%s is reported as disruptive, and takes effect", async () => {
    const isOn = !stack.get("loadBalancer")?.proxyProtocol;
    stack.set({ loadBalancer: { proxyProtocol: isOn || undefined } });
    expect(await stack.report()).toMatchObject({
      verdict: "disruptive",
      drift: false,
      changes: expect.arrayContaining([expect.stringMatching(/^disruptive: restarts the routers.*proxyProtocol/)]),
    });
    const { changes } = await stack.up();
    expect(changes.filter((change) => / Instance /.test(change))).toEqual([]);

    await expectSeenAs(stack, isOn ? OPERATOR : expect.not.stringContaining(OPERATOR));
    const seen = clientIn(await fromNode("master-0", curl((await stack.outputs()).consoleUrl)));
    expect([seen, seen === (await machine("master-0")).address]).toEqual([expect.any(String), isOn]);
  });
}
