import { load } from "js-yaml";
import { withClusterAddress } from "../../../../model/plan";
import { installDigest, renderInstallConfig } from "../../../../model/render/install-config";
import { renderAptConfig, renderCurlConfig } from "../../../../model/render/proxy";
import { secretsOf, secretWords } from "../../../../model/secrets";
import { configOf, newSshKey, planOf, pullSecret } from "../../../support/stacks";

const rendered = (render, settings, ...more) => render(planOf(settings), secretsOf(configOf(settings)), ...more);

test.each([
  [3, 2, ["worker-0", "worker-1"], 2],
  [3, 1, ["worker-0"], 1],
  [3, 0, ["master-0", "master-1", "master-2"], 0],
  [1, 0, ["master-0"], 0],
  [1, 2, ["master-0"], 0],
])(
  "with %i masters and %i workers, applications are sent to where the routers run",
  (masters, workers, hosts, declared) => {
    const settings = { masters: { count: masters }, workers: { count: workers } };
    expect(planOf(settings).listeners.find(({ port }) => port === 443).members).toEqual(hosts);
    expect(load(rendered(renderInstallConfig, settings)).compute[0].replicas).toBe(declared);
  },
);

test("only SSH, the API and the applications are open to the outside", () => {
  const outside = planOf().firewall.filter(({ from }) => "cidr" in from);
  expect(outside.map(({ to, port }) => `${to}:${port}`)).toEqual([
    "bastion:22",
    "bastion:6443",
    "bastion:80",
    "bastion:443",
  ]);
});

test.each([
  ["4.20.33", "x86_64", "https://mirror.openshift.com/pub/openshift-v4/x86_64/clients/ocp/4.20.33", "linux"],
  ["5.0.1", "arm64", "https://mirror.openshift.com/pub/openshift-v5/aarch64/clients/ocp/5.0.1", "linux"],
  [
    "4.22.0-ec.1",
    "x86_64",
    "https://mirror.openshift.com/pub/openshift-v4/x86_64/clients/ocp-dev-preview/4.22.0-ec.1",
    "linux",
  ],
  [
    "4.21.0-okd-scos.9",
    "arm64",
    "https://github.com/okd-project/okd/releases/download/4.21.0-okd-scos.9",
    "linux-arm64",
  ],
])("%s for %s is downloaded from its own folder", (version, architecture, url, host) => {
  expect(planOf({ version, architecture }).downloads).toMatchObject({
    url,
    installer: `openshift-install-${host}-${version}.tar.gz`,
  });
});

describe("behind a proxy", () => {
  const password = `a"b'c$(d)#{{ e }}%\\`;
  const settings = {
    proxy: { https: `http://me:${encodeURIComponent(password)}@proxy.example.net:3128`, noProxy: "git.corp" },
  };

  test("the cluster's own names and networks bypass it", () => {
    const { noProxy } = load(rendered(renderInstallConfig, settings)).proxy;
    const own = [
      "api.ocp.example.com",
      "api-int.ocp.example.com",
      ".apps.ocp.example.com",
      "10.0.0.0/22",
      "169.254.169.254",
    ];
    expect(noProxy.split(",")).toEqual(expect.arrayContaining([...own, "git.corp"]));
  });

  test("any password reaches curl and apt whole, inside its quotes", () => {
    for (const text of [rendered(renderCurlConfig, settings, "https"), rendered(renderAptConfig, settings)]) {
      expect(decodeURIComponent(new URL(/"(http:[^"\\]+)"/.exec(text)[1]).password)).toBe(password);
    }
    expect(rendered(renderCurlConfig, settings, "http")).not.toContain("proxy");
  });

  test("the password is in no plan, and is blanked out of logs in both spellings", () => {
    expect(JSON.stringify(planOf(settings))).not.toContain("me:");
    expect(secretWords(secretsOf(configOf(settings)))).toEqual(
      expect.arrayContaining([password, encodeURIComponent(password)]),
    );
  });
});

test("a key's comment stays text in install-config.yaml", () => {
  const key = `${newSshKey("").publicKey.trim()} a: "b" #c {{ d }} $(e)`;
  expect(load(rendered(renderInstallConfig, { ssh: { authorizedKeys: [key] } })).sshKey).toBe(key);
});

test("a reinstall is needed for a new pull secret or release, and not for more keys or workers", () => {
  const needsOne = (settings) => rendered(installDigest, settings) !== rendered(installDigest, {});
  expect([{ pullSecret: pullSecret("a:b") }, { version: "4.20.34" }, { workers: { count: 0 } }].map(needsOne)).toEqual([
    true,
    true,
    true,
  ]);
  expect([{ ssh: { authorizedKeys: newSshKey().publicKey } }, { workers: { count: 9 } }].map(needsOne)).toEqual([
    false,
    false,
  ]);
});

test("under a wildcard service, the cluster's address takes the sample's place in every name", () => {
  const plan = planOf({ baseDomain: "nip.io", proxy: { onBastion: true }, mirror: { onBastion: true } });
  const expected = JSON.stringify(plan).replaceAll("198.18.0.1.nip.io", "192.0.2.7.nip.io");
  expect(expected).toContain("proxy.ocp.192.0.2.7.nip.io");
  expect(JSON.stringify(withClusterAddress(plan, "192.0.2.7"))).toBe(expected);
});
