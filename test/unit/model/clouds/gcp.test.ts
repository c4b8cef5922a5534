import { execFileSync } from "node:child_process";
import { renderStartupScript } from "../../../../model/render/startup-script";
import { changesSinceCreate } from "../../../../model/state/fixed";
import { createdWith, errorsOf, lines, planOf } from "../../../support/stacks";

const GCP = { cloud: "gcp" };
const SHARED = { ...GCP, gcp: { subnet: "team" }, network: { machineCidr: "10.20.0.0/24" } };
const labels = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`key${index}`, "value"]));

describe("one mistake gives one message that names it", () => {
  test.each([
    [{ name: "4ocp" }, /^name is "4ocp", but on GCP it must start with a letter.*set gcp\.prefix/],
    [{ gcp: { prefix: "a".repeat(41) } }, /^gcp\.prefix .* at most 40 characters/],
    [{ tags: { Team: "a" } }, /^tags\.Team has a name that GCP refuses/],
    [{ tags: { owner: "me@example.com" } }, /^tags\.owner is "me@example\.com", which GCP refuses/],
    [{ tags: { owner: "a".repeat(64) } }, /at most 63/],
    [{ tags: { "goog-owner": "a" } }, /is reserved/],
    [{ tags: labels(61) }, /room for 60 labels/],
    [{ zones: ["us-east-1a"] }, /us-central1-a/],
    [{ gcp: { subnet: "team" } }, /^network\.machineCidr is missing/],
    [{ gcp: { networkProject: "host-project" } }, /^gcp\.subnet is missing/],
    [{ gcp: { kmsKey: "key" } }, /keyRings/],
    [{ masters: { size: "m6i.xlarge" } }, /must be a machine type/],
    [{ masters: { size: "e2-standard-2" } }, /too small/],
    [{ workers: { size: "n2-custom-2-4096" } }, /too small/],
    [{ workers: { size: "t2a-standard-4" } }, /has no x86_64 processor/],
    [{ bastion: { size: "n4-standard-2" } }, /takes no Persistent Disk/],
    [{ coreosImage: "rhcos" }, /projects\/PROJECT\/global\/images\/NAME/],
    [{ nfs: { type: "pd-sdd" } }, /Did you mean "pd-ssd"/],
    [{ nfs: { type: "hyperdisk-balanced" } }, /before the third generation/],
    [{ nfs: { type: "pd-standard" }, bastion: { size: "c3-standard-4" } }, /c3-standard-4 does not take/],
    [{ nfs: { volumeId: "data" } }, /zones\/ZONE\/disks\/NAME/],
    [{ workers: { size: "n4-standard-4", dataVolumes: { count: 1, sizeGb: 10 } } }, /Use hyperdisk-balanced/],
    [{ architecture: "ppc64le" }, /x86_64 and arm64 alone/],
    [{ network: { resolvers: ["192.0.2.53"] } }, /forwarding zone/],
    [{ cloud: "aws", gcp: { prefix: "mine" } }, /^gcp/],
  ])("%j", (settings, message) => {
    expect(errorsOf({ ...GCP, ...settings })).toEqual([expect.stringMatching(message)]);
  });
});

test.each([
  [{ name: "4ocp", gcp: { prefix: "ocp4" } }],
  [{ tags: { ...labels(58), équipe: "données", empty: "" } }],
  [{ architecture: "arm64", workers: { size: "c4a-standard-4" } }],
  [{ masters: { size: "custom-4-16384" }, workers: { size: "n2d-highmem-2" } }],
  [SHARED],
])("%j is accepted", (settings) => {
  expect(errorsOf({ ...GCP, ...settings })).toEqual([]);
});

test("addresses are planned in a new network, and left to GCP in an existing one", () => {
  const addresses = (settings) => new Set(planOf(settings).machines.map(({ address }) => address));
  expect([addresses(GCP).size, addresses(GCP).has(null), addresses(SHARED)]).toEqual([7, false, new Set([null])]);
});

test.each([
  [{ gcp: { subnet: "team", prefix: "other" } }, /^gcp\.prefix/],
  [{ gcp: { subnet: "team", networkProject: "host-project" } }, /team of host-project/],
])("%j is refused on an existing stack, since it would replace everything", (edit, message) => {
  const identity = (settings) => createdWith(settings, ["us-central1-a"]);
  expect(lines(changesSinceCreate(identity(SHARED), identity({ ...SHARED, ...edit })))).toEqual([
    expect.stringMatching(message),
  ]);
});

test("a key's comment stays text in the startup script", () => {
  const key = `ssh-ed25519 AAAA it's $(echo run) \`echo run\` "%s\\n"`;
  const hostKey = { privateKey: "private", publicKey: "public" };
  const script = renderStartupScript({ hostKey, deployKey: "deploy", authorizedKeys: [key] });
  const [, command] = /^(.*) >\S+authorized_keys$/m.exec(script);
  expect(execFileSync("bash", ["-c", command], { encoding: "utf8", timeout: 10_000 })).toBe(`deploy\n${key}\n`);
});
