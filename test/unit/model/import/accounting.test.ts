// Random files of each predecessor, in each of its formats.
import fc from "fast-check";
import { dump } from "js-yaml";
import { installConfig } from "../../../../model/import/install-config";
import { openshiftAnsible } from "../../../../model/import/openshift-ansible";
import { powervm } from "../../../../model/import/powervm";
import { Unreadable } from "../../../../model/import/source";
import { tfOpenshift } from "../../../../model/import/tf-openshift";
import { imported } from "../../../support/imports";

const SECRET = "canary";
const HOLDS_A_SECRET = /(password|_pass|secret|activationkey|private_key|_auth|secretkey)$/i;

const harmless = fc.constantFrom(1, 3, true, false, "true", "3.10", "m5.large", "a.example.com", "10.0.0.0/16", "", [
  "a",
]);
const secretInAText = fc.constantFrom(
  `http://me:${SECRET}@proxy.example.com:3128`,
  `receivers:\n- routing_key: ${SECRET}\n`,
  `https://hooks.example.com/services/${SECRET}`,
  `{"auths":{"quay.io":{"auth":"${SECRET}"}}}`,
  [{ name: "ldap", bindPassword: SECRET }],
);

/** A variable of the system with any value, or one of the user's own. */
function variableOf({ mappings, names = [] }) {
  const known = Object.keys(mappings).filter((name) => !/^(\[|provider\.)/.test(name));
  const pools = [known, names, [...known, ...names].filter((name) => HOLDS_A_SECRET.test(name))];
  const name = fc.oneof(...pools.filter((pool) => pool.length > 0).map((pool) => fc.constantFrom(...pool)));
  const value = fc.oneof({ arbitrary: harmless, weight: 2 }, { arbitrary: secretInAText, weight: 1 });
  const theirs = fc.tuple(name, value).map(([name, value]) => [name, HOLDS_A_SECRET.test(name) ? SECRET : value]);
  const own = fc.tuple(fc.stringMatching(/^my_[a-z]{1,5}$/), fc.constant(SECRET));
  return fc.oneof({ arbitrary: theirs, weight: 9 }, { arbitrary: own, weight: 1 });
}

/** A dotted name becomes a key in a block. */
function nested(variables) {
  const document = {};
  for (const [name, value] of variables) {
    const keys = name.split(".");
    keys.slice(0, -1).reduce((block, key) => (block[key] ??= {}), document)[keys.at(-1)] = value;
  }
  return document;
}

const assignments = (document) =>
  Object.entries(document)
    .map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`)
    .join("");

const FORMATS = {
  tfvars: (document) => ({ "var.tfvars": assignments(document) }),
  "tfvars.json": (document) => ({ "var.tfvars.json": JSON.stringify(document, null, 2) }),
  "a module's call": (document) => ({ "main.tf": `module "cluster" {\n${assignments(document)}}` }),
  INI: (document) => ({ hosts: `[OSEv3:vars]\n${assignments(document)}` }),
  "a YAML inventory": (document) => ({ "hosts.yml": dump({ OSEv3: { vars: document } }) }),
  group_vars: (document) => {
    const owners = ["group_vars/all.yml", "group_vars/OSEv3/main.yml", "group_vars/nodes.yml", "host_vars/n1"];
    const share = (turn) => Object.entries(document).filter((_, index) => index % owners.length === turn);
    return Object.fromEntries(owners.map((file, turn) => [file, dump(Object.fromEntries(share(turn)))]));
  },
  YAML: (document) => ({ "install-config.yaml": dump(document) }),
  JSON: (document) => ({ "install-config.json": JSON.stringify(document, null, 2) }),
};

/** These tell the systems apart, whatever else is drawn. */
const MARKS = new Map([
  [powervm, { cluster_domain: "example.com", network_name: "vlan", cluster_id: "a" }],
  [tfOpenshift, { dns_name: "a.example.com", masters_count: 1, workers_count: 2 }],
  [openshiftAnsible, { openshift_deployment_type: "origin" }],
  [installConfig, { baseDomain: "example.com" }],
]);

/** A value of the wrong kind ends an import. Its variable is then dropped, so that the others are still tried. */
async function importWhatFits(variables, write) {
  try {
    return { variables, ...(await imported(write(nested(variables)))) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    expect(error.message).not.toContain(SECRET);
    const rest = variables.filter(([name]) => !error.message.includes(`${name} `));
    if (rest.length === variables.length) throw error;
    return importWhatFits(rest, write);
  }
}

test.each(
  [
    [powervm, ["tfvars", "tfvars.json", "a module's call"]],
    [tfOpenshift, ["tfvars", "tfvars.json", "a module's call"]],
    [openshiftAnsible, ["INI", "a YAML inventory", "group_vars"]],
    [installConfig, ["YAML", "JSON"]],
  ].flatMap(([system, formats]) => formats.map((format) => [system.title, format, system])),
)("%s in %s: the notes name every variable, and no secret comes out", async (title, format, system) => {
  const property = fc.asyncProperty(fc.array(variableOf(system), { minLength: 5, maxLength: 25 }), async (drawn) => {
    const all = Object.entries({ ...Object.fromEntries(drawn), ...MARKS.get(system) });
    const leaves = all.filter(([name]) => !all.some(([other]) => other.startsWith(`${name}.`)));
    const { variables, notes, stackFile, text } = await importWhatFits(leaves, FORMATS[format]);

    expect(stackFile).toContain(title);
    expect(stackFile + text).not.toContain(SECRET);
    // The note on a block stands for its keys.
    const isNamed = ([name]) => notes.some((note) => note.file && `${name}.`.startsWith(`${note.name}.`));
    expect(variables.filter((variable) => !isNamed(variable))).toEqual([]);
    const passedOn = notes.filter((note) => note.kind === "carried" && note.text.startsWith("openshift3.variables."));
    for (const { name } of passedOn) expect(stackFile).toContain(`${name}:`);
  });
  await fc.assert(property, { seed: 311, numRuns: 10 });
});
