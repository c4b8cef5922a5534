// Finds what the settings name in the project, and notes a problem for each that is missing or unfit.
import { didYouMean } from "../../../model/config/values";
import { resourceName } from "../../../model/names";
import { blockOf, hasOwnNfs, machinesOf, type Machine, type Plan } from "../../../model/plan";
import { problem, show, warning, type Problem } from "../../../model/problems";
import { ARCHITECTURES } from "../../../model/release";
import { namedBy } from "../pool-lookups";
import type { Api } from "./api";
import { flavorProblems } from "./flavor";
import { uploadName } from "./image";
import { findImages, matching, type Image, type Inventory, type Named, type Subnet } from "./inventory";
import type { Resolved } from "./lookups";
import { rootVolumeZone } from "./machine-sets";

const MOST_LISTED = 20;
/** The names of the Octavia provider that has the methods and the checks over HTTPS that the listeners need. */
const AMPHORA = ["amphora", "amphorav2", "octavia"];

export class Checker {
  /** The machines that this update would make. */
  readonly toMake: Machine[];
  /** Whether no master exists yet. */
  readonly installs: boolean;
  private readonly found = new Map<string, Problem>();

  constructor(
    private readonly api: Api,
    private readonly plan: Plan,
    private readonly inventory: Inventory,
  ) {
    const exists = ({ name }: Machine): boolean => inventory.servers.has(resourceName(plan, name));
    this.installs = !machinesOf(plan, "master").some(exists);
    this.toMake = plan.machines.filter(
      (machine) => !exists(machine) && (machine.role !== "bootstrap" || this.installs),
    );
  }

  get problems(): Problem[] {
    return [...this.found.values()];
  }

  async resolve(): Promise<Resolved> {
    const [images, existingSubnet, balancerProvider, securityGroups] = await Promise.all([
      this.images(),
      this.existingSubnet(),
      this.balancerProvider(),
      this.securityGroups(),
    ]);
    const publicZoneId = this.publicZone();
    const external = this.externalNetwork();
    this.checkMachines();
    this.checkMachineSets();
    this.checkVolumes();
    return { ...images, existingSubnet, balancerProvider, securityGroups, publicZoneId, external };
  }

  private async images(): Promise<Pick<Resolved, "bastionImage" | "coreosImage" | "coreosImageName" | "nodeImage">> {
    const { plan } = this;
    const [bastionImage, coreosImage, nodeImage] = await Promise.all([
      this.image("bastion.image", plan.bastionImage, (role) => role === "bastion"),
      plan.coreosImage && this.image("coreosImage", plan.coreosImage, (role) => role !== "bastion"),
      plan.nodeImage && this.image("openshift3.image", plan.nodeImage, (role) => role !== "bastion"),
    ]);
    return { bastionImage, coreosImage, nodeImage, coreosImageName: await this.coreosImageName(coreosImage) };
  }

  private async image(path: string, wanted: string, uses: (role: Machine["role"]) => boolean): Promise<string> {
    const needed = this.toMake.some(({ role }) => uses(role));
    let images = this.inventory.images.get(wanted) ?? [];
    if (images.length === 0)
      images = (await this.api.find<Image[]>("image", "/images?status=active&limit=500", "images")) ?? [];
    const image = this.pick(path, wanted, images, "images", needed);
    if (needed && image?.architecture && image.architecture !== ARCHITECTURES[this.plan.architecture].coreos) {
      const known = Object.values(ARCHITECTURES).some(({ coreos }) => coreos === image.architecture);
      const message = `is ${show(wanted)}, an image for ${image.architecture}, but architecture is ${this.plan.architecture}.`;
      // PowerVC calls both byte orders ppc64.
      if (known) this.note(problem(path, message));
    }
    return image?.id ?? wanted;
  }

  /** The machine API finds an image by its name alone, and not among other projects' community images. */
  private async coreosImageName(id?: string): Promise<string> {
    const { coreosImage, machineSets, cloudIntegration } = this.plan;
    const [given] = id && cloudIntegration ? await findImages(this.api, id) : [];
    const name = given?.name ?? coreosImage ?? uploadName(this.plan);
    if (machineSets.length === 0) return name;
    const seen = await this.api.list<Image>("image", `/images?name=${encodeURIComponent(name)}`, "images");
    const how = `the pools that scale find their image by its name, ${show(name)}`;
    const path = "coreosImage";
    const is = coreosImage ? `is ${show(coreosImage)}` : "is not set";
    if (seen.length > 1) {
      const ids = seen.map((image) => image.id).join(", ");
      this.note(problem(path, `${is}, and ${how}, which several have: ${ids}. Rename all but the nodes' own.`));
    } else if (coreosImage && seen[0]?.id !== id) {
      this.note(problem(path, `${is}, but ${how}, and do not see it. Name one that \`openstack image list\` shows.`));
    }
    return name;
  }

  private externalNetwork(): Named | undefined {
    const { externalNetwork } = this.plan.openstack;
    const external = this.inventory.networks.filter((network) => network["router:external"]);
    return this.pick("openstack.externalNetwork", externalNetwork, external, "external networks");
  }

  private async existingSubnet(): Promise<Subnet | undefined> {
    const {
      openstack,
      services,
      network: { machineCidr },
    } = this.plan;
    const network = this.pick("openstack.network", openstack.network, this.inventory.networks, "networks");
    if (!network) return undefined;
    const subnets = await this.api.list<Subnet>("network", `/subnets?network_id=${network.id}`, "subnets");
    const subnet = subnets.find(({ cidr }) => cidr === machineCidr);
    if (!subnet) {
      const has = subnets.map(({ cidr }) => cidr).join(", ") || "no subnet";
      this.note(problem("network.machineCidr", `is ${machineCidr}, but ${network.name} has ${has}.`));
    } else if (subnet.enable_dhcp && services.dhcp && !openstack.powervc) {
      this.note(problem("network.dhcp", `is bastion, but the cloud serves DHCP in ${machineCidr} already.`));
    } else if (!subnet.enable_dhcp && !services.dhcp) {
      this.note(problem("network.dhcp", `is cloud, but ${machineCidr} has DHCP turned off. Set it to bastion.`));
    }
    const restricted = this.toMake.some(({ address }) => address) || (services.firewall && !openstack.powervc);
    if (restricted && network.project_id !== this.api.projectId && !this.api.isAdmin) {
      const needs = "By default only its owner or an admin may fix an address there, or turn security groups off.";
      this.note(warning("openstack.network", `belongs to another project. ${needs}`));
    }
    return subnet;
  }

  private publicZone(): string | undefined {
    const { outside, publicZone } = this.plan.dns;
    if (outside !== "cloud") return undefined;
    if (!this.api.has("dns")) {
      this.note(problem("dns.publicZone", "is set, but this cloud has no Designate. Set dns.rfc2136, or remove it."));
      return undefined;
    }
    const plain = this.inventory.dnsZones.map(({ id, name }) => ({ id, name: name.replace(/\.$/, "") }));
    return this.pick("dns.publicZone", publicZone, plain, "zones in Designate")?.id;
  }

  private async balancerProvider(): Promise<string | undefined> {
    if (this.plan.balancer?.kind !== "cloud") return undefined;
    const refuse = (lack: string): void =>
      this.note(problem("loadBalancer.cloud", `is true, but ${lack}. Set bastion.count to 2 instead.`));
    if (!this.api.has("balancer")) return void refuse("this cloud has no Octavia");
    const path = `/lbaas/loadbalancers?name=${resourceName(this.plan, "balancer")}`;
    const existing = await this.api.find<Named[]>("balancer", path, "loadbalancers");
    if (!existing) {
      const denial = "is true, but Octavia refuses this login. By default it wants the role load-balancer_member.";
      return void this.note((this.installs ? problem : warning)("loadBalancer.cloud", denial));
    }
    const names = this.inventory.balancerProviders;
    const amphora = AMPHORA.find((name) => names.includes(name));
    // A project that may not list them gets the cloud's default.
    if (!amphora && names.length > 0 && existing.length === 0)
      refuse(`this Octavia has no amphora provider, only ${names.join(", ")}`);
    return amphora;
  }

  private async securityGroups(): Promise<Map<string, string>> {
    const wanted = namedBy(this.plan, "securityGroups");
    if (wanted.length === 0) return new Map();
    type Group = Named & { project_id: string; stateful?: boolean };
    const fields = ["id", "name", "project_id", "stateful"].map((field) => `fields=${field}`).join("&");
    const groups = await this.api.list<Group>("network", `/security-groups?${fields}`, "security_groups");
    const own = groups.filter(({ project_id }) => project_id === this.api.projectId);
    const found = wanted.flatMap(({ path, name }): [string, string][] => {
      // Other projects' groups are listed if they are shared, and to an admin. Each project has one called default.
      const isForeign = matching(own, name).length === 0 && matching(groups, name).length > 0;
      const group = this.pick(path, name, isForeign ? groups : own, "security groups");
      if (group?.stateful === false) {
        this.note(problem(path, `has ${show(name)}, which is stateless. A port cannot mix it with the cluster's own.`));
      }
      return group ? [[name, group.id]] : [];
    });
    return new Map(found);
  }

  private checkMachines(): void {
    const zones = this.inventory.zones.map((name) => ({ id: name, name }));
    for (const machine of this.plan.machines) {
      const pool = blockOf(machine);
      const needed = this.toMake.includes(machine);
      const flavor = this.pick(`${pool}.size`, machine.size, this.inventory.flavors, "flavors", needed);
      if (flavor && needed) this.note(...flavorProblems(this.plan, machine, flavor));
      // ZONE:HOST pins a machine to a host.
      const zone = machine.zoneName?.split(":")[0];
      const own = pool === "bastion" ? "bastion.zone" : `${pool}.zones`;
      if (zone)
        this.pick(this.plan.zones?.includes(machine.zoneName ?? "") ? "zones" : own, zone, zones, "zones", needed);
      this.pick(`${pool}.diskType`, machine.diskType, this.inventory.volumeTypes, "volume types", needed);
      const { type } = machine.dataVolumes ?? {};
      this.pick(`${pool}.dataVolumes.type`, type, this.inventory.volumeTypes, "volume types");
      this.pick(
        this.plan.nodeImage ? "openshift3.volumeType" : "nodes.etcdDisk.type",
        machine.disks?.[0]?.type,
        this.inventory.volumeTypes,
        "volume types",
      );
    }
  }

  /** A set may make a machine at any time, so all that it names must be there. */
  private checkMachineSets(): void {
    const { flavors, zones, volumeTypes } = this.inventory;
    const named = zones.map((name) => ({ id: name, name }));
    for (const set of this.plan.machineSets) {
      const pool = blockOf(set);
      const flavor = this.pick(`${pool}.size`, set.size, flavors, "flavors");
      if (flavor) this.note(...flavorProblems(this.plan, set, flavor));
      this.pick(
        this.plan.zones?.includes(set.zoneName ?? "") ? "zones" : `${pool}.zones`,
        set.zoneName,
        named,
        "zones",
      );
      this.pick(`${pool}.diskType`, set.diskType, volumeTypes, "volume types");
      if (this.plan.openstack.bootFromVolume && set.zoneName && !rootVolumeZone(this.plan, this.inventory, set)) {
        const lack = `Cinder has no zone ${set.zoneName} for the root volumes of ${pool}`;
        this.note(problem("openstack.volumeZone", `is not set, and ${lack}. Set it, or give the pool other zones.`));
      }
    }
  }

  private checkVolumes(): void {
    const { nfs, openstack } = this.plan;
    const { volumes, volumeTypes, volumeZones } = this.inventory;
    const needed =
      hasOwnNfs(this.plan) && !nfs.volumeId && !volumes.some(({ name }) => name === resourceName(this.plan, "nfs"));
    this.pick("nfs.type", nfs.type, volumeTypes, "volume types", needed);
    this.pick(
      "openstack.bootVolumeType",
      openstack.bootVolumeType,
      volumeTypes,
      "volume types",
      this.toMake.length + this.plan.machineSets.length > 0,
    );
    const zones = volumeZones.map((name) => ({ id: name, name }));
    this.pick("openstack.volumeZone", openstack.volumeZone, zones, "zones for volumes");
  }

  /** Machines keep an image or a flavor long after it is withdrawn, so what nothing new needs gets only a warning. */
  private pick<T extends Named>(
    path: string,
    wanted: string | undefined,
    things: T[],
    kind: string,
    needed: boolean = true,
  ): T | undefined {
    const matches = matching(things, wanted);
    if (wanted === undefined || matches.length === 1) return matches[0];
    const names = [...new Set(things.map(({ name }) => name).filter(Boolean))].sort();
    const more = names.length > MOST_LISTED ? `, and ${names.length - MOST_LISTED} more` : "";
    const fault =
      matches.length > 0
        ? `which several ${kind} are called. Give one of their IDs: ${matches.map(({ id }) => id).join(", ")}.`
        : `but this project's ${kind} are: ${names.slice(0, MOST_LISTED).join(", ") || "none"}${more}.${didYouMean(wanted, names)}`;
    this.note((needed ? problem : warning)(path, `is ${show(wanted)}, ${fault}`));
    return undefined;
  }

  /** Many machines give the same message, which is shown once, and as the worse kind. */
  private note(...problems: Problem[]): void {
    for (const found of problems) {
      const key = `${found.path} ${found.message}`;
      if (!this.found.has(key) || !found.warning) this.found.set(key, found);
    }
  }
}
