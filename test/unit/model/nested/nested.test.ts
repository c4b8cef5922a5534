import { guestChanges, guestSourceOf } from "../../../../model/nested/changes";
import { planNested } from "../../../../model/nested/plan";
import { changesSinceCreate } from "../../../../model/state/fixed";
import { configOf, createdWith, errorsOf, lines, warningsOf } from "../../../support/stacks";

const NESTED = { cloud: "gcp", kind: "nested", name: undefined, baseDomain: undefined };
const ZONES = ["us-central1-a"];
const plan = (settings) => planNested(configOf({ ...NESTED, ...settings }));
const host = (settings) => ({ nested: { host: settings } });
const guest = (settings) => ({ nested: { guest: settings } });

describe("one mistake gives one message that names it", () => {
  test.each([
    [host({ size: "e2-standard-8" }), /E2 series and so has no nested virtualisation/],
    [host({ size: "n2d-standard-8" }), /AMD processor/],
    [host({ size: "t2a-standard-8" }), /Arm processor/],
    [host({ size: "m1-ultramem-40" }), /memory-optimised/],
    [host({ size: "large" }), /must be a machine type/],
    [host({ size: "n2-highcpu-8" }), /^nested\.guest\.memoryMb is 24576, but the host, n2-highcpu-8, can spare/],
    [host({ size: "n2-custom-4-32768" }), /^nested\.guest\.vcpus is 6, but the host, n2-custom-4-32768, has 4/],
    [host({ diskGb: 139 }), /^nested\.guest\.diskGb is 120, but the host's disk can spare 119/],
    [host({ image: "centos-7" }), /^nested\.host\.image/],
    [host({ lifetimeHours: 0 }), /^nested\.host\.lifetimeHours/],
    [guest({ memoryMb: 30721 }), /can spare 30720/],
    [guest({ memory: 16384 }), /Did you mean "memoryMb"/],
    [{ nested: { releaseImage: "release:etcd-fix" } }, /with its registry/],
    [{ nested: { releaseImage: "quay.io/me/release:$(id)" } }, /^nested\.releaseImage/],
    [{ nested: { appsDomain: "crc.testing" } }, /would hide names of crc\.testing/],
    [{ baseDomain: "nip.io" }, /no public address/],
    [{ network: { serviceCidr: "192.168.0.0/16" } }, /overlaps the guest's network/],
    [{ zones: ["us-central1-a", "us-central1-b"] }, /there is one host/],
    [{ workers: { count: 2 } }, /^workers does not apply to a nested stack/],
    [{ bastion: { size: "n2-standard-8" } }, /Use nested\.host/],
    [{ cloud: "aws" }, /runs on gcp alone/],
    [{ tags: { Team: "a" } }, /GCP refuses/],
    [{ kind: undefined, name: "ocp", baseDomain: "example.com", ...host({ spot: true }) }, /^nested .*kind/],
  ])("%j", (settings, message) => {
    expect(errorsOf({ ...NESTED, ...settings })).toEqual([expect.stringMatching(message)]);
  });
});

test("a guest that just fits is accepted, and a small one or a short life gets a warning", () => {
  expect(errorsOf({ ...NESTED, ...guest({ vcpus: 8, memoryMb: 30720, diskGb: 236 }) })).toEqual([]);
  expect(warningsOf({ ...NESTED, ...guest({ memoryMb: 12288 }) })).toEqual([expect.stringMatching(/may not complete/)]);
  expect(warningsOf({ ...NESTED, ...host({ lifetimeHours: 1 }) })).toEqual([expect.stringMatching(/may stop/)]);
});

test.each([
  [{}, "api.crc.testing", "apps-crc.testing"],
  [{ name: "etcd", baseDomain: "example.com" }, "api.etcd.example.com", "apps-etcd.example.com"],
  [{ nested: { appsDomain: "apps.crc.testing" } }, "api.crc.testing", "apps.crc.testing"],
])("%j gives the names", (settings, api, apps) => {
  expect(plan(settings).names).toMatchObject({ api, apps });
});

test("a stack cannot change its kind, either way", () => {
  const nested = createdWith({ cloud: "gcp", kind: "nested", name: "crc", baseDomain: "testing" }, ZONES);
  const full = createdWith({ cloud: "gcp", name: "crc", baseDomain: "testing", masters: { count: 1 } }, ZONES);
  for (const changes of [changesSinceCreate(nested, full), changesSinceCreate(full, nested)]) {
    expect(lines(changes)).toContainEqual(expect.stringMatching(/^kind /));
  }
});

describe("an installed guest", () => {
  const IMAGE = { nested: { releaseImage: "quay.io/me/release:a" } };
  const source = (settings, files) => guestSourceOf(plan(settings), { manifests: {}, ...files });
  const refused = (made, wanted) => [...guestChanges(made, wanted)].map(({ path }) => path);

  test.each([
    ["nested.releaseImage", IMAGE],
    ["version", { version: "4.20.34" }],
    ["nested.guest.diskGb", guest({ diskGb: 130 })],
    ["nested.installer", {}, { installer: { path: "mine", sha256: "00" } }],
    ["nested.manifests", {}, { manifests: { "a.yaml": "" } }],
  ])("takes a new %s only with a reinstall", (path, settings, files = {}) => {
    expect(refused(source(), source(settings, files))).toEqual([path]);
    expect(refused(source(), source({ ...settings, reinstall: 1 }, files))).toEqual([]);
  });

  test("takes other memory, and with a release image another client", () => {
    expect(refused(source(), source(guest({ memoryMb: 16384 })))).toEqual([]);
    expect(refused(source(IMAGE), source({ ...IMAGE, version: "4.20.34" }))).toEqual([]);
  });

  test("refuses a lower reinstall", () => {
    expect(refused(source({ reinstall: 2 }), source({ reinstall: 1 }))).toEqual(["reinstall"]);
  });
});
