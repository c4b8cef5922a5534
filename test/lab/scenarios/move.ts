// The move from the bastion's HAProxy to the cloud's load balancer, under clients that ask every second.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { setFault } from "../../../lab/faults";
import { inLab } from "../../../lab/places";
import { machine, nodes, onBastion, placement, world } from "../support/machines";

const CLIENT = join(__dirname, "../support/client.js");
const HAPROXY = "systemctl show --property=ActiveState --property=UnitFileState --value haproxy | sort | xargs";

function startClient(url, prefix = []) {
  const [program, ...args] = [...prefix, process.execPath, CLIENT, url];
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  const requests = [];
  createInterface(child.stdout).on("line", (line) => requests.push(JSON.parse(line)));
  return { url, requests, stop: () => child.kill() };
}

const addressesOf = ({ requests }) => [...new Set(requests.map(({ address }) => address))];

async function bastionPorts() {
  return (await machine("bastion")).openings.map(({ fromPort }) => fromPort);
}

/** It cannot be taken back, so the setting stays. */
export function moveToCloud(stack) {
  let clients = [];
  let before;

  beforeAll(async () => {
    const { apiUrl, consoleUrl } = await stack.outputs();
    const onNode = ["ip", "netns", "exec", (await machine("worker-0")).id];
    clients = [
      startClient(`${apiUrl}/readyz`),
      startClient(consoleUrl),
      startClient(`${apiUrl.replace("//api.", "//api-int.")}/readyz`, onNode),
    ];
    before = { placement: await placement(), nodes: await nodes() };
    stack.set({ loadBalancer: { cloud: true } });
  });
  afterAll(() => {
    setFault("members-unhealthy", false);
    for (const { stop } of clients) stop();
  });

  test("the report calls the move safe, and says what happens", async () => {
    const { verdict, drift, changes } = await stack.report();
    expect({ verdict, drift, changes: changes.join("\n") }).toEqual({
      verdict: "safe",
      drift: false,
      changes: expect.stringMatching(/points the DNS records.*moves the API.*stops the bastion's HAProxy/s),
    });
  });

  test("no record moves while the load balancer has no healthy member, not by --target either, and the edit can be taken back", async () => {
    const records = async () =>
      (await world()).zones.flatMap((zone) => zone.records).filter(({ name }) => /api|apps/.test(name));
    const old = await records();
    setFault("members-unhealthy", true);
    await stack.interruptAt("Not yet: port 6443");
    const targets = await Promise.all(["::ocp-api-public", "::ocp-api-int"].map((name) => stack.urnOf(name)));
    const targeted = await stack.attempt(["up", "--yes", "--skip-preview", ...targets.map((urn) => `--target=${urn}`)]);
    expect([targeted.failed, targeted.output]).toEqual([true, expect.stringContaining("without --target")]);
    expect(await records()).toEqual(expect.arrayContaining(old));
    const { changes } = await stack.with({ loadBalancer: { cloud: undefined } }, () => stack.preview());
    expect(
      changes.filter((change) => /(Record|RecordSet|Instance) /.test(change) && !/bootstrap/.test(change)),
    ).toEqual([]);
    expect(changes).toContainEqual(expect.stringMatching(/^delete \w+ ocp-balancer-inner/));
  });

  test("an update that is killed after the records have moved leaves both serving, and there is no way back", async () => {
    setFault("members-unhealthy", false);
    await stack.interruptAt("time to live");
    expect([await onBastion(HAPROXY), await bastionPorts()]).toEqual([
      expect.stringMatching(/^active enabled/),
      expect.arrayContaining([6443, 22623]),
    ]);
    const { output } = await stack.with({ loadBalancer: { cloud: undefined } }, () => stack.failingUp());
    expect(output).toMatch(/loadBalancer\.cloud +is off, but the records may lead/);
  });

  test("the next up ends the move, and no machine has moved", async () => {
    await stack.up();
    expect(await onBastion(HAPROXY)).toMatch(/^disabled inactive/);
    expect((await bastionPorts()).filter((port) => [80, 443, 6443, 22623].includes(port))).toEqual([]);
    expect(await placement()).toEqual({ ...before.placement, "ocp-bootstrap": undefined });
    expect(await nodes()).toEqual(before.nodes);
  });

  test("no client has lost a request, and each has gone from one address to another", async () => {
    await sleep(5000);
    const { bastionAddress } = await stack.outputs();
    process.stderr.write(
      `move: the clients made ${clients.map(({ requests }) => requests.length).join(", ")} requests\n`,
    );
    const lost = clients.flatMap(({ url, requests }) =>
      requests.flatMap(({ time, outcome }) => (outcome === "200" ? [] : [`${time} ${url} ${outcome}`])),
    );
    if (lost.length > 0) process.stderr.write(readFileSync(inLab("logs/balancers.log")));
    expect(lost).toEqual([]);
    for (const client of clients) {
      const { requests } = client;
      expect([requests.length > 150, requests[0].ttl, addressesOf(client).length]).toEqual([true, 60, 2]);
    }
    expect(addressesOf(clients[0])[0]).toBe(bastionAddress);
  });
}
