// What particular releases of OpenShift and OKD need.
import { newNodeProblems, newClusterProblems } from "../../../model/state/old-okd";
import { coreosStreamOf, parseRelease } from "../../../model/release";
import { runningMachineConfigs } from "../../../model/render/machine-configs";
import { secretsOf, withLogin } from "../../../model/secrets";
import { upgradeProblems } from "../../../model/state/upgrade";
import { configOf, errorsOf, lines, planOf, pullSecret, warningsOf } from "../../support/stacks";

const OKD = {
  15: "4.15.0-0.okd-2024-03-10-010116",
  16: "4.16.0-okd-scos.1",
  18: "4.18.0-okd-scos.10",
  19: "4.19.0-okd-scos.19",
};

test.each([
  ["5.0.1", "4.22.9", undefined, "rhel-9"],
  ["5.0.1", undefined, undefined, undefined],
  ["5.1.0", "5.0.1", "rhel-9", "rhel-9"],
  ["4.22.9", "4.20.33", undefined, undefined],
  ["5.0.0-okd-scos.1", "4.22.0-okd-scos.1", undefined, undefined],
])("%s, installed as %s with the override %s, asks the installer for %s", (version, installed, override, stream) => {
  expect(coreosStreamOf(parseRelease(version), installed, override)).toBe(stream);
});

test.each([
  [15, [true]],
  [18, [true]],
  [19, []],
])("a new cluster of OKD 4.%i is warned of, or not", (minor, expected) => {
  const plan = planOf({ version: OKD[minor], coreosImage: "ami-0000000a" });
  expect([...newClusterProblems(plan)].map(({ warning }) => warning)).toEqual(expected);
});

test("a new node of OKD before 4.19 needs an image of the user's, where the cloud has the makers' images", () => {
  const problemsOf = (cloud, minor, coreosImage) =>
    lines(newNodeProblems({ cloud, release: parseRelease(OKD[minor]), coreosImage }));
  expect(problemsOf("aws", 18)).toEqual([expect.stringMatching(/^coreosImage is missing/)]);
  expect(problemsOf("gcp", 18)).toHaveLength(1);
  expect([problemsOf("aws", 18, "ami-0000000a"), problemsOf("aws", 19), problemsOf("openstack", 18)].flat()).toEqual(
    [],
  );
  expect(errorsOf({ version: OKD[18] })).toEqual(problemsOf("aws", 18));
});

test("OKD goes from 4.15 to 4.16 only by hand", () => {
  const problemsOf = (upgrade) =>
    lines(upgradeProblems({ version: OKD[15] }, planOf({ version: OKD[16], coreosImage: "ami-0000000a", upgrade })));
  expect(problemsOf({})).toEqual([expect.stringContaining("only by force")]);
  expect(problemsOf({ image: `quay.io/okd/scos-release@sha256:${"0".repeat(64)}` })).toEqual([]);
});

test("the nodes' sysctls come after OpenShift's own files, and so win", () => {
  const [{ spec }] = runningMachineConfigs(planOf({ nodes: { sysctls: { "vm.max_map_count": 524288 } } }));
  const own = spec.config.storage.files[0].path;
  const theirs = ["inotify.conf", "vm-max-map.conf"].map((name) => `/etc/sysctl.d/${name}`);
  expect([own, ...theirs].sort().at(-1)).toBe(own);
});

describe("the login of Insights", () => {
  const full = { pullSecret: withLogin(pullSecret("me:word"), "cloud.openshift.com", "me:word") };

  test.each([
    [{}, true],
    [{ onBastion: true }, true],
    [{ onBastion: true, allowedDomains: [".quay.io", ".redhat.com"] }, true],
    [{ onBastion: true, allowedDomains: [".quay.io", ".openshift.com"] }, false],
  ])("with the proxy %j, the cluster gets it: %s", (proxy, gets) => {
    const { auths } = JSON.parse(secretsOf(configOf({ ...full, proxy })).pullSecret);
    expect(Object.keys(auths)).toEqual(gets ? ["quay.io", "cloud.openshift.com"] : ["quay.io"]);
  });

  test.each([
    [{}, false],
    [{ mirror: { onBastion: true } }, true],
    [{ proxy: { https: "http://proxy.example.net:3128" } }, true],
  ])("with %j, it is warned of: %s", (settings, warns) => {
    expect(
      warningsOf({ ...full, ...settings })
        .join()
        .includes("insights"),
    ).toBe(warns);
  });
});
