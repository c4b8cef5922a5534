import { load } from "js-yaml";
import { imported } from "../../../support/imports";

const INI = `[OSEv3:children]
masters
etcd
nodes
[all:vars]
openshift_disable_check=none
[OSEv3:vars]
openshift_deployment_type=origin
openshift_master_default_subdomain=apps.shop.example.com
openshift_disable_check=disk_availability
[masters]
m1.example.com
[etcd]
m1.example.com
[nodes]
m1.example.com openshift_node_group_name=node-config-master
i1.example.com:2222 openshift_node_group_name=node-config-infra
n[1:2].example.com openshift_node_group_name=node-config-compute
`;

const NESTED = `all:
  children:
    OSEv3:
      vars:
        openshift_deployment_type: origin
        openshift_master_default_subdomain: apps.shop.example.com
        openshift_disable_check: disk_availability
      children:
        masters:
          hosts:
            m1.example.com:
        etcd:
          hosts: m1.example.com
        nodes:
          hosts:
            m1.example.com:
              openshift_node_group_name: node-config-master
            i1.example.com:2222:
              openshift_node_group_name: node-config-infra
            n[1:2].example.com:
              openshift_node_group_name: node-config-compute
  vars:
    openshift_disable_check: none
`;

const { OSEv3 } = load(NESTED).all.children;
const FLAT = { OSEv3: { ...OSEv3, children: { masters: null, etcd: null, nodes: null } }, ...OSEv3.children };

test.each([
  ["hosts.yml", NESTED],
  ["hosts", NESTED],
  ["-", NESTED],
  ["hosts.json", JSON.stringify(FLAT)],
  ["ini-by-another-name.yaml", INI],
])("%s gives what its INI twin does", async (file, text) => {
  const { stackFile, settings } = await imported({ [file]: text });
  expect(settings).toMatchObject({ masters: { count: 1 }, infra: { count: 1 }, workers: { count: 2 } });
  expect(stackFile).toBe((await imported({ hosts: INI })).stackFile);
});

test("the notes have each variable's own line", async () => {
  const { notes } = await imported({ "hosts.yml": NESTED });
  expect(notes.filter(({ name }) => name === "openshift_disable_check")).toMatchObject([
    { kind: "carried", line: 7 },
    { kind: "overridden", line: 23 },
  ]);
});

test("a key that Ansible skips is named", async () => {
  const { noteOn } = await imported({ "hosts.yml": NESTED.replace("      vars:", "      var:") });
  expect(noteOn("all.children.OSEv3.var")).toMatchObject({ kind: "left out", line: 4 });
});

test("a variable with the key hosts does not make a file an inventory", async () => {
  const { noteOn } = await imported({ "vars.yml": "mine: { hosts: [a] }\ndebug_level: 2" });
  expect(noteOn("debug_level").kind).toBe("carried");
});

test.each([
  ["masters:\n  hosts:\n    - a", /^hosts\.yml:2: hosts must be a block of keys/],
  ["masters:\n  hosts:\n    a[0:9999]:", /^hosts\.yml:3: takes the inventory past 2000 hosts/],
])("%j is refused", async (text, message) => {
  await expect(imported({ "hosts.yml": text })).rejects.toThrow(message);
});
