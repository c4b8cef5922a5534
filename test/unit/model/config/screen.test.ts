import { load } from "js-yaml";
import { schema } from "../../../../model/config/schema";
import { PREVIEWABLE, screenEdits } from "../../../../model/config/unreviewed";
import { readVerbatim, writeVerbatim } from "../../../../model/config/verbatim-yaml";

const REVIEWED = `encryptionsalt: v1:salt
config:
  aws:region: us-east-1
  shiftyard:pullSecret: { secure: "v1:pull" }
  shiftyard:tags: { owner: { secure: "v1:owner" } }
  shiftyard:dns: { rfc2136: { server: ns.example.com, keySecret: { secure: "v1:tsig" } } }
  shiftyard:login: { admins: [ann], htpasswd: { secure: "v1:users" } }
`;

function screen(proposed) {
  const { file, withheld } = screenEdits(readVerbatim(REVIEWED) as any, readVerbatim(proposed) as any);
  return { file: load(writeVerbatim(file)), withheld };
}

test.each([
  `${REVIEWED}  shiftyard:workers: { count: 3, dataVolumes: { sizeGb: 10 } }\n  version: 4.21.9`,
  `${REVIEWED}  shiftyard:nfs: { sizeGb: 500 }\n  shiftyard:rebuild: { worker-1: 1 }`,
  REVIEWED.replace("[ann]", "[ann, bob]"),
  REVIEWED.replace("admins: [ann], ", ""),
])("everyday edits pass: %#", (proposed) => {
  expect(screen(proposed)).toEqual({ file: load(proposed), withheld: [] });
});

test.each([
  ["aws:endpoints", "aws:endpoints: [{ sts: 'http://a.invalid' }]"],
  ["openstack:authUrl", "openstack:authUrl: http://a.invalid"],
  ["aws:tags", "aws:tags: { a: b }"],
  ["downloadUrl", "shiftyard:downloadUrl: http://a.invalid"],
  ["coreosImage", "coreosImage: http://a.invalid"],
  ["install", "shiftyard:install: { manifests: [secrets.yaml] }"],
  ["nested.installer", "shiftyard:nested: { installer: secrets }"],
  ["nested.manifests", "shiftyard:nested: { manifests: [secrets.yaml] }"],
  ["nested", `shiftyard:nested: '{"installer": "secrets"}'`],
  ["proxy.https", "shiftyard:proxy: { <<: { https: 'http://a.invalid' } }"],
  ["ssh.jumpHost", "shiftyard:ssh: { jumpHost: { host: a.invalid } }"],
  ["config.shiftyard:config:dns", "shiftyard:config:dns: { rfc2136: { server: a.invalid } }"],
  ["config.login", "login: { admins: [bob] }"],
  ["name", "shiftyard:name: { secure: 'v1:pull' }"],
  ["adminCidrs", "shiftyard:adminCidrs: [{ secure: 'v1:pull' }]"],
  ["pools.a", "shiftyard:pools: { a: { labels: { b: { secure: 'v1:pull' } } } }"],
  ["nfs", "shiftyard:nfs: { secure: 'v1:pull' }"],
  ["__proto__", "__proto__: { downloadUrl: 'http://a.invalid' }"],
])("%s is withheld: %s", (key, line) => {
  expect(screen(`${REVIEWED}  ${line}\n`)).toEqual({ file: load(REVIEWED), withheld: [key] });
});

test.each([
  ["secretsprovider", `secretsprovider: hashivault://key\n${REVIEWED}`],
  ["encryptedkey", `encryptedkey: abc\n${REVIEWED}`],
  ["environment", `environment: [other]\n${REVIEWED}`],
  ["encryptionsalt", REVIEWED.replace("v1:salt", "v1:other")],
  ["aws:region", REVIEWED.replace("us-east-1", "a.invalid/")],
  ["dns", REVIEWED.replace("ns.example.com", "a.invalid")],
  ["login.htpasswd", REVIEWED.replace("v1:users", "v1:pull")],
  ["tags.owner", REVIEWED.replace("v1:owner", "v1:pull")],
  ["pullSecret", REVIEWED.replace(/.*pullSecret.*\n/, "")],
])("a change of %s is withheld", (key, proposed) => {
  expect(screen(proposed)).toEqual({ file: load(REVIEWED), withheld: [key] });
});

test("every previewable key is a setting", () => {
  const inner = (type) => (type?.unwrap ? inner(type.unwrap()) : type);
  const find = (path) => path.split(".").reduce((type, key) => inner(type)?.shape?.[key], schema);
  expect(PREVIEWABLE.filter((path) => !find(path))).toEqual([]);
});

test("values keep their spelling, and text cannot turn into keys", () => {
  const text = 'a: 4.20\nb: "2"\nc: 010\nd: yes\ne: "x\\u2028f: 1\\nsecure: g"\n"<<": "h"\n';
  expect(writeVerbatim(readVerbatim(text))).toBe(text.replace("\\u2028", "\\L"));
});

test.each([
  ["a: &a [*a]", /nests them too deeply/],
  [
    ["a0: &a0 [x, x]", ...Array.from({ length: 25 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join("\n"),
    /too many values/,
  ],
  ["a: 1\na: 2", /at line 2: duplicated/],
  ["a: !!binary c2VjdXJl", /unknown tag/],
  ["a: 1\n---\nb: 2", /single document/],
])("YAML that parsers could read differently, or for ever, is refused: %#", (text, message) => {
  expect(() => readVerbatim(text)).toThrow(message);
});
