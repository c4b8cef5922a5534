import { imported } from "../../../support/imports";

const NAME = "openshift_docker_options";
const ini = (group, value) => `[${group}:vars]\n${NAME}=${value}\n`;
const yaml = (value) => `${NAME}: ${value}\n`;
const reversed = (files) => Object.fromEntries(Object.entries(files).reverse());

const WEAKEST_FIRST = [
  ["second/hosts", ini("all", "a")],
  ["hosts", ini("OSEv3", "b")],
  ["group_vars/all.yml", yaml("c")],
  ["group_vars/OSEv3/10-base.yml", yaml("d")],
  ["group_vars/OSEv3/Site/z", yaml("e")],
  ["group_vars/OSEv3/main.yaml", yaml("f")],
  ["extra.yml", yaml("g")],
];

test.each(WEAKEST_FIRST.slice(1).map(([file], index) => [file, index + 2]))(
  "%s beats all that Ansible reads before it, in either order",
  async (file, count) => {
    const files = Object.fromEntries(WEAKEST_FIRST.slice(0, count));
    for (const given of [files, reversed(files)]) {
      const { settings, notes } = await imported(given);
      expect(settings.openshift3.variables[NAME]).toBe("abcdefg"[count - 1]);
      const losers = notes.filter(({ kind }) => kind === "overridden").map((note) => note.file);
      expect(losers.sort()).toEqual(
        Object.keys(files)
          .filter((other) => other !== file)
          .sort(),
      );
    }
  },
);

test("OSEv3.yml beats all.yml outside group_vars too, and so does its value from the vault", async () => {
  const { settings } = await imported({
    "OSEv3.yml": `osm_cluster_network_cidr: 10.200.0.0/16\n${yaml("!vault x")}`,
    "all.yml": `osm_cluster_network_cidr: 10.128.0.0/14\n${yaml("a")}`,
  });
  expect(settings.network.podCidr).toBe("10.200.0.0/16");
  expect(settings.openshift3.variables[NAME]).toBe("FILL_IN");
});

test.each([
  ["group_vars/masters.yml", "the group masters alone"],
  ["group_vars/masters/all.yml", "the group masters alone"],
  ["masters.yml", "the group masters alone"],
  ["host_vars/m1.example.com", "the host m1.example.com alone"],
  ["host_vars/all.yml", "the host all alone"],
  ["group_vars/all/old.yml.bak", "does not read a file with such a name"],
  ["group_vars/all/.hidden.yml", "does not read a file with such a name"],
  ["group_vars/OSEv3.yaml", "Ansible reads group_vars/OSEv3.yml, and then not this file"],
])("the variables of %s are left out", async (file, reason) => {
  const { settings, notes } = await imported({ "group_vars/OSEv3.yml": yaml("shared"), [file]: yaml("own") });
  expect(settings.openshift3.variables[NAME]).toBe("shared");
  expect(notes.filter((note) => note.file === file)).toMatchObject([
    { kind: "left out", name: NAME, line: 1, text: expect.stringContaining(reason) },
  ]);
});

test("group_vars and host_vars give the nodes their roles, and beat the inventory", async () => {
  const role = (name) => `openshift_node_group_name: node-config-${name}`;
  const { settings } = await imported({
    "host_vars/n1.yml": role("infra"),
    "group_vars/routers.yml": role("infra"),
    hosts: "[masters]\nm\n[nodes]\nn[1:4] openshift_node_group_name=node-config-compute\n[nodes:children]\nrouters",
    "more-hosts": "[routers]\nr1\n[routers:vars]\nopenshift_node_group_name=node-config-compute",
  });
  expect(settings).toMatchObject({ infra: { count: 2 }, workers: { count: 3 } });
});

test("a user's own name in group_vars is not taken for another predecessor's", async () => {
  const { noteOn } = await imported({ "group_vars/all.yml": "cluster_domain: a", "group_vars/OSEv3.yml": yaml("a") });
  expect(noteOn("cluster_domain").kind).toBe("unknown");
});
