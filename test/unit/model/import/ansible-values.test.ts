import { readPredecessorFile } from "../../../../io/predecessor-file";
import { imported } from "../../../support/imports";

const NAME = "openshift_master_audit_config";
const variablesOf = async (files) => (await imported(files)).settings.openshift3.variables;
const fromIni = async (text) => (await variablesOf({ hosts: `[OSEv3:vars]\n${NAME}=${text}` }))[NAME];
const fromYaml = async (text) => (await variablesOf({ "OSEv3.yml": `${NAME}: ${text}` }))[NAME];

describe("in an INI inventory", () => {
  test.each([
    ["{u'enabled': True, u'auditFilePath': None}", { enabled: true, auditFilePath: null }],
    ["('a', ('b',), ())", ["a", ["b"], []]],
    ["80,443", [80, 443]],
    ["('a')", "a"],
    ["{'size': 10L, 'text': ', 10L'}", { size: 10, text: ", 10L" }],
    ["{1: -2, 'é': 1.10,}", { 1: -2, é: "1.10" }],
    ["u'a' \"b\"", "ab"],
    [String.raw`'it\'s\n\x41\u00e9\d'`, "it's\nAé\\d"],
    [String.raw`r'\n'`, "\\n"],
    [String.raw`a\nb`, "a\\nb"],
    ["'''a'b'''", "a'b"],
    ['{"a": true, "b": null}', { a: true, b: null }],
    ["'[1]'", "[1]"],
    ["'a # b' # c", "a # b"],
    ["[1] # c", [1]],
    ["yes", "yes"],
    ["null", "null"],
    ["2020-01-01", "2020-01-01"],
    ['"--a" --b "c"', '"--a" --b "c"'],
    ["'open", "'open"],
    ["[::1]:80", "[::1]:80"],
    ["a#b;c", "a#b;c"],
    ["10;", "10;"],
  ])("%s is %j", async (text, value) => {
    expect(await fromIni(text)).toEqual(value);
  });

  test("a list of providers in quotes is read as Python too", async () => {
    const providers = `"[{u'name': u'any', u'kind': u'AllowAllPasswordIdentityProvider'}]"`;
    const { settings } = await imported({ hosts: `[OSEv3:vars]\nopenshift_master_identity_providers=${providers}` });
    expect(settings.openshift3.identityProviders).toEqual([{ name: "any", kind: "AllowAllPasswordIdentityProvider" }]);
  });

  test("None is no value", async () => {
    expect((await imported({ hosts: `[OSEv3:vars]\n${NAME}=None` })).noteOn(NAME).kind).toBe("empty");
  });

  test("a map that Python cannot read is text, with a remark", async () => {
    const { settings, noteOn } = await imported({ hosts: `[OSEv3:vars]\n${NAME}={enabled: true}` });
    expect(settings.openshift3.variables[NAME]).toBe("{enabled: true}");
    expect(noteOn(NAME).text).toContain("it is text, as in Ansible");
  });

  test("a comment after a plain text stays in a variable, and is dropped from a setting", async () => {
    const hosts = "[OSEv3:vars]\nopenshift_docker_options=--label a #1\nosm_host_subnet_length=8 ; small";
    const { settings, noteOn } = await imported({ hosts });
    expect(settings.openshift3.variables.openshift_docker_options).toBe("--label a #1");
    expect(settings.network.hostPrefix).toBe(24);
    expect(noteOn("openshift_docker_options").text).toContain("the comment after it is a part of the value");
    expect(noteOn("osm_host_subnet_length").text).toContain("It is dropped");
  });

  test("a host's line loses one pair of quotes before Python reads it", async () => {
    const line = String.raw`a b='1' c="'1'" d="{'k': 'v # w'}" e=it\'s f=x#g h=1`;
    const { groups } = await readPredecessorFile("hosts", `[nodes]\n${line}`);
    const values = Object.fromEntries(groups[0].hosts[0].variables.map(({ name, value }) => [name, value]));
    expect(values).toEqual({ b: 1, c: "1", d: { k: "v # w" }, e: "it's", f: "x" });
  });

  test.each([["[".repeat(5000)], [`[${"1,".repeat(50_000)}]`]])("a huge value is refused: case %#", async (text) => {
    await expect(fromIni(text)).rejects.toThrow(/^hosts:2: has over 50000 values or 20 levels/);
  });
});

describe("in YAML", () => {
  test.each([
    ["[yes, No, ON, off, y, n, tRue, ~, Null]", [true, false, true, false, "y", "n", "tRue", null, null]],
    ["[!!str 3, !!int '3', !!float 3.10, !!bool yes, !!python/unicode a]", ["3", 3, "3.10", true, "a"]],
    ["{ a: &a { b: 1, c: 1 }, d: { <<: *a, c: 2 } }", { a: { b: 1, c: 1 }, d: { b: 1, c: 2 } }],
    ["!vault-encrypted x", "FILL_IN"],
    ["!unsafe '{{ .Alert }} {% x %}'", "{{ .Alert }} {% x %}"],
    ["'{% raw %}{{ .Alert }}{% endraw %}'", "{{ .Alert }}"],
    [`"{{ '{{' }} .Alert }}"`, "{{ .Alert }}"],
    ["'{{ mine }}'\nmine: 3", 3],
    ["'{{ mine }}'\nmine: '3'", "3"],
    ["'{{ mine }}'\nmine: { a: [false] }", { a: [false] }],
    ["'a={{ mine }}'\nmine: yes", "a=True"],
    [`"{'a': {{ mine }} }"\nmine: 3`, { a: 3 }],
    ["'{{ mine | upper }}'\nmine: a", "FILL_IN"],
    [`'{{ ${NAME} }}'`, "FILL_IN"],
  ])("%s is %j", async (text, value) => {
    expect(await fromYaml(text)).toEqual(value);
  });

  test("the last of two equal keys wins at any depth, and the notes name the others", async () => {
    const text = `openshift_disable_check: a
${NAME}:
  enabled: false
  "enabled": true

openshift_disable_check: a,b`;
    const { settings, notes, noteOn } = await imported({ "vars.yml": text });
    expect(settings.openshift3.variables).toEqual({ openshift_disable_check: "a,b", [NAME]: { enabled: true } });
    expect(notes.filter(({ kind }) => kind === "overridden")).toMatchObject([
      { name: "openshift_disable_check", line: 1, text: "vars.yml:6 wins." },
      { name: `${NAME}.enabled`, line: 3, text: "vars.yml:4 wins." },
    ]);
    expect(noteOn("openshift_disable_check")).toMatchObject({ kind: "carried", line: 6 });
  });
});
