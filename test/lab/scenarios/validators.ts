import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { coreosImage } from "../../../components/clouds/aws/image";
import { coreosImage as gcpImage } from "../../../components/clouds/gcp/image";
import { artifactOf } from "../../../components/clouds/openstack/image";
import { schemaFaults } from "../../../lab/openshift/installer/validate";
import { INSTALL_CONFIG_CRD, INSTALLER_DATA } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { ROOT } from "../../support/golden";
import { planOf } from "../../support/stacks";
import { oc, onBastion } from "../support/machines";

const GOLDEN = join(ROOT, "test/golden");
const CASES = readdirSync(GOLDEN, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

const read = (...path) => readFileSync(join(GOLDEN, ...path), "utf8");
const has = (...path) => existsSync(join(GOLDEN, ...path));
const zone = (name, input) =>
  onBastion(`cat > /tmp/checked; named-checkzone -k fail -n fail ${name} /tmp/checked`, { input });
const dnsmasq = (input) => onBastion("dnsmasq --test --conf-file=- 2>&1", { input });
const haproxy = (input) => onBastion("cat > /tmp/checked; haproxy -c -f /tmp/checked", { input });
const ignition = (input) => run(["ignition-validate", "-"], { input });
const installer = (text) => schemaFaults(load(text), join(INSTALLER_DATA, INSTALL_CONFIG_CRD));

export function validators() {
  test.each(CASES.filter((name) => has(name, "haproxy.cfg")))("%s passes haproxy -c", async (name) => {
    expect(await haproxy(read(name, "haproxy.cfg"))).toBe("Configuration file is valid");
  });

  test.each(CASES.filter((name) => has(name, "install-config.yaml")))("%s passes the installer's schema", (name) => {
    expect(installer(read(name, "install-config.yaml"))).toEqual([]);
  });

  test.each(CASES.filter((name) => has(name, "nginx.conf")))(
    "%s passes nginx -t and ignition-validate",
    async (name) => {
      const nginx = await onBastion("cat > /tmp/checked; nginx -t -c /tmp/checked 2>&1", {
        input: read(name, "nginx.conf"),
      });
      expect(nginx).toContain("successful");
      for (const file of readdirSync(join(GOLDEN, name, "ignition")))
        expect(await ignition(read(name, "ignition", file))).toBe("");
    },
  );

  test.each(CASES.filter((name) => has(name, "named.conf")))(
    "%s passes named-checkconf and named-checkzone",
    async (name) => {
      expect(
        await onBastion("cat > /tmp/checked; named-checkconf /tmp/checked", { input: read(name, "named.conf") }),
      ).toBe("");
      const files = readdirSync(join(GOLDEN, name, "zones"));
      expect(files.length).toBeGreaterThan(1);
      for (const file of files)
        expect(await zone(file.replace(/\.zone$/, ""), read(name, "zones", file))).toMatch(/OK$/);
    },
  );

  test("powervc passes dnsmasq --test", async () => {
    expect(await dnsmasq(read("powervc/dnsmasq.conf"))).toContain("syntax check OK");
  });

  test("the validators refuse a broken file", async () => {
    await expect(dnsmasq(read("powervc/dnsmasq.conf").replace("dhcp-range", "dhcp-rang"))).rejects.toThrow(
      /bad option/,
    );
    const headless = read("openstack/zones/ocp.example.com.zone").replace(/.* NS .*/, "");
    await expect(zone("ocp.example.com", headless)).rejects.toThrow(/no NS records/);
    await expect(haproxy(read("standard/haproxy.cfg").replace("balance", "balanse"))).rejects.toThrow(/balanse/);
    await expect(ignition(read("standard/ignition/master-0.ign").replace("/etc/", "etc/"))).rejects.toThrow(
      /not absolute/,
    );
    expect(installer(read("standard/install-config.yaml").replace("networkType", "networkTyp"))).toHaveLength(1);
  });

  test("the storage objects and the RMC daemon set pass the API server's strict validation", async () => {
    const input = `${read("powervc/storage.yaml")}---\n${read("powervc/rmc.yaml")}`;
    expect(await oc(["apply", "--dry-run=server", "--validate=strict", "--filename=-"], { input })).toContain(
      "storageclass",
    );
  });

  test("the bastion's user data passes cloud-init's schema", async () => {
    expect(await onBastion("cloud-init schema --system 2>&1")).toContain("Valid cloud-config");
  });

  test.each(["rhcos.json", "fcos.json"])("the image is found in the installer's own %s", (file) => {
    const { aarch64 } = JSON.parse(readFileSync(join(INSTALLER_DATA, file), "utf8")).architectures;
    expect(coreosImage(planOf(), "eu-west-1", aarch64)).toBe(aarch64.images.aws.regions["eu-west-1"].image);
    expect(() => coreosImage(planOf(), "xx-nowhere-1", aarch64)).toThrow(/give its ID in coreosImage/);
    expect(gcpImage(planOf(), aarch64)).toMatch(/^projects\/\S+-cloud\/global\/images\/\S+-gcp-aarch64$/);
    expect(artifactOf(planOf(), aarch64).url).toMatch(/-openstack\.aarch64\.qcow2\.[gx]z$/);
  });
}
