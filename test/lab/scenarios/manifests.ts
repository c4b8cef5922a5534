import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { eventually } from "../../../lab/shell";
import { findLeaks, watchProcesses } from "../support/leaks";
import { oc, ocCreate, ocGet, onBastion } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const CANARY = "manifest-canary-5e1f";
const GROUP = "shop.example.com";

const inShop = (kind, name, rest = {}, apiVersion = "v1") => ({
  apiVersion,
  kind,
  metadata: { name, namespace: "shop" },
  ...rest,
});

const namespace = (name, annotations) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name, annotations } });

function definition(kind) {
  const plural = `${kind.toLowerCase()}s`;
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${GROUP}` },
    spec: { group: GROUP, scope: "Namespaced", names: { kind, plural }, versions },
  };
}

const claim = (name) =>
  inShop("PersistentVolumeClaim", name, {
    spec: { accessModes: ["ReadWriteOnce"], storageClassName: "none", resources: { requests: { storage: "1Gi" } } },
  });

const secret = (stringData, type = "Opaque") => inShop("Secret", "login", { type, stringData });
const SETTINGS = inShop("ConfigMap", "settings", { data: { colour: "green" } });
const SINGLETON = {
  apiVersion: "config.openshift.io/v1",
  kind: "OAuth",
  metadata: { name: "cluster" },
  spec: { tokenConfig: { accessTokenMaxAgeSeconds: 3600 } },
};

async function inTheShop() {
  const names = await oc(["get", "configmaps,secrets,pvc,carts,tills", "--namespace=shop", "--output=name"]);
  return names
    .split("\n")
    .map((name) => name.replace(`.${GROUP}`, ""))
    .filter((name) => !name.includes("kube-root-ca"))
    .sort();
}

export function manifests(stack) {
  const commandLines = watchProcesses();
  const folder = join(stack.cwd, "day2");
  const write = (name, ...objects) =>
    writeFileSync(join(folder, name), objects.map((object) => dump(object, { skipInvalid: true })).join("---\n"));

  test("they are applied in order, and wait for a kind that an operator brings", async () => {
    mkdirSync(folder);
    write("1-app.yaml", SETTINGS, secret({ password: CANARY, old: "x" }), claim("data"), SINGLETON);
    write("2-kinds.yaml", inShop("Cart", "first", {}, `${GROUP}/v1`), definition("Cart"));
    write("3-operator.yaml", inShop("Till", "database", {}, `${GROUP}/v1`));
    write("4-namespaces.yaml", namespace("shop"), namespace("scratch", { "shiftyard.io/prune": "true" }));
    stack.set({ manifests: ["day2/"] });
    const waits = () => onBastion("grep 'the cluster has no kind Till' /var/log/shiftyard/manifests.log");
    const operator = eventually("the step to wait", 400, waits).then(() => ocCreate(definition("Till")));
    const [{ changes }] = await Promise.all([stack.up(), operator]);

    expect(changes).toEqual(["replace Command ocp-manifests"]);
    expect(await inTheShop()).toEqual([
      "cart/first",
      "configmap/settings",
      "persistentvolumeclaim/data",
      "secret/login",
      "till/database",
    ]);
    expect((await ocGet("oauth", "cluster")).spec.tokenConfig).toEqual(SINGLETON.spec.tokenConfig);
    expect((await stack.preview()).everyChange).toEqual([]);
  });

  test("a refused object stops the step before it prunes, and the report still lists what is left to do", async () => {
    const { uid } = (await ocGet("till", "database", "--namespace=shop")).metadata;
    const ownerReferences = [{ apiVersion: `${GROUP}/v1`, kind: "Till", name: "database", uid }];
    await ocCreate({ ...claim("owned"), metadata: { name: "owned", namespace: "shop", ownerReferences } });
    for (const name of ["2-kinds.yaml", "3-operator.yaml", "4-namespaces.yaml"]) rmSync(join(folder, name));
    write("1-app.yaml", SETTINGS, inShop("ConfigMap", "halfway"), secret({ password: `${CANARY}-2` }, "example.com/x"));

    const { output } = await stack.failingUp();
    expect(output).toMatch(/The cluster refuses Secret shop\/login: type: Invalid value.*withheld/);
    expect(await inTheShop()).toEqual(expect.arrayContaining(["cart/first", "configmap/halfway"]));

    write("1-app.yaml", SETTINGS, secret({ password: `${CANARY}-2` }));
    const { verdict, drift, objects, markdown } = await stack.report();
    expect([verdict, drift, objects.map(({ action, object }) => `${action} ${object}`).sort()]).toEqual([
      "destroys-data",
      false,
      [
        "change Secret shop/login",
        `delete Cart.${GROUP} shop/first`,
        "delete Namespace scratch",
        `delete Till.${GROUP} shop/database`,
        `keep CustomResourceDefinition.apiextensions.k8s.io carts.${GROUP}`,
        "keep Namespace shop",
        "keep OAuth.config.openshift.io cluster",
        "keep PersistentVolumeClaim shop/data",
      ],
    ]);
    expect(markdown).toContain("delete  Namespace scratch");
  });

  test("the next update prunes, also what the failed one made, and keeps data and what was there before", async () => {
    await stack.up();
    expect(await inTheShop()).toEqual([
      "configmap/settings",
      "persistentvolumeclaim/data",
      "persistentvolumeclaim/owned",
      "secret/login",
      "till/database",
    ]);
    expect((await ocGet("secret", "login", "--namespace=shop")).data).toEqual({ password: btoa(`${CANARY}-2`) });
    expect(await oc(["get", "namespace", "scratch", "--ignore-not-found"])).toBe("");
    expect((await ocGet("oauth", "cluster")).spec.tokenConfig).toEqual(SINGLETON.spec.tokenConfig);
  });

  test("without the setting the rest is pruned, and the Secret has reached no log, argument or plain state", async () => {
    expect(await findLeaks(stack, [CANARY], commandLines)).toEqual([]);
    stack.set({ manifests: undefined });
    await stack.up();
    expect(await inTheShop()).toEqual(["persistentvolumeclaim/data", "persistentvolumeclaim/owned", "till/database"]);
    await oc(["delete", "namespace", "shop", "--wait=false"]);
  });

  endsOnEmptyPreview(stack);
}
