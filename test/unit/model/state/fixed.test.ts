import { changesSinceCreate, installerInputs } from "../../../../model/state/fixed";
import { createdWith, installedWith, lines } from "../../../support/stacks";

/** The keepers of `identity` that version 0.1.0 gave a cluster with the default settings. */
const FIRST_RELEASE = {
  cloud: "aws",
  kind: "cluster",
  "version (its generation)": "4 or later",
  name: "ocp",
  baseDomain: "example.com",
  architecture: "x86_64",
  zones: "a, b",
  "masters.count": "3",
  "network.machineCidr": "10.0.0.0/22",
  "network.podCidr": "10.128.0.0/14",
  "network.hostPrefix": "23",
  "network.serviceCidr": "172.30.0.0/16",
  "existing network": "not set",
  "openstack.externalNetwork": "not set",
  "openstack.securityGroups": "true",
  "gcp.prefix": "not set",
};

test("an identity from version 0.1.0 fits its settings, and still guards the keys that it left out", () => {
  const after = (settings) => lines(changesSinceCreate(FIRST_RELEASE, createdWith(settings, ["a", "b"])));
  expect(after({})).toEqual([]);
  expect(after({ proxy: { onBastion: true } })).toEqual([expect.stringMatching(/^proxy\.onBastion .*without that/)]);
});

test("the install's digest gets the keys that are set, in the order of version 0.1.0", () => {
  const settings = {
    nfs: { server: "nas.example.net", path: "/a" },
    network: { podMtu: 1400 },
    nodes: { luks: { tpm: true } },
  };
  expect(installerInputs(installedWith(settings))).toEqual([
    ["nodes.luks.tpm", "true"],
    ["network.podMtu", "1400"],
    ["nfs.server", "nas.example.net"],
    ["nfs.path", "/a"],
  ]);
});
