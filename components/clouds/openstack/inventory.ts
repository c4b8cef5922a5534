// What the project has and may use, as far as a plan refers to it.
import type { Plan } from "../../../model/plan";
import type { Api } from "./api";

export interface Named {
  id: string;
  name: string;
}

export interface Flavor extends Named {
  vcpus: number;
  ram: number;
  disk: number;
  swap: number | "";
  "OS-FLV-EXT-DATA:ephemeral"?: number;
}

export interface Image extends Named {
  status: string;
  architecture?: string;
}

export interface Subnet extends Named {
  network_id: string;
  cidr: string;
  gateway_ip: string | null;
  enable_dhcp: boolean;
}

export interface Server extends Named {
  status: string;
  metadata: Record<string, string>;
  flavor: { id: string };
  fault?: { message: string };
  "OS-SRV-USG:launched_at"?: string | null;
}

export interface Inventory {
  flavors: Flavor[];
  zones: string[];
  networks: (Named & { project_id: string; "router:external"?: boolean })[];
  volumeTypes: Named[];
  volumeZones: string[];
  /** Those that are there already, by name. */
  servers: Map<string, Server>;
  volumes: (Named & { size: number })[];
  /** What `findImages` finds for each image that the settings name. */
  images: Map<string, Image[]>;
  /** Listed only for a plan that has a public zone there. */
  dnsZones: Named[];
  /** The names of Octavia's providers. Listed only for a plan that uses it. */
  balancerProviders: string[];
}

interface Zone {
  zoneName: string;
  zoneState: { available: boolean };
}

export async function takeInventory(api: Api, plan: Plan): Promise<Inventory> {
  const [compute, storage, networking, images] = await Promise.all([
    listCompute(api, plan),
    listStorage(api),
    listNetworking(api, plan),
    findNamedImages(api, plan),
  ]);
  return { ...compute, ...storage, ...networking, images };
}

async function listCompute(api: Api, plan: Plan): Promise<Pick<Inventory, "flavors" | "zones" | "servers">> {
  const [flavors, zones, servers] = await Promise.all([
    api.list<Flavor>("compute", "/flavors/detail?is_public=None", "flavors"),
    listZones(api, "compute"),
    api.list<Server>("compute", `/servers/detail?name=${plan.name}-`, "servers"),
  ]);
  return { flavors, zones, servers: new Map(servers.map((server) => [server.name, server])) };
}

async function listStorage(api: Api): Promise<Pick<Inventory, "volumeTypes" | "volumeZones" | "volumes">> {
  const [volumeTypes, volumeZones, volumes] = await Promise.all([
    api.list<Named>("volume", "/types?is_public=None", "volume_types"),
    listZones(api, "volume"),
    api.list<Inventory["volumes"][number]>("volume", "/volumes/detail", "volumes"),
  ]);
  return { volumeTypes, volumeZones, volumes };
}

async function listNetworking(
  api: Api,
  plan: Plan,
): Promise<Pick<Inventory, "networks" | "dnsZones" | "balancerProviders">> {
  const usesOctavia = plan.cloudIntegration || plan.balancer?.kind === "cloud";
  const [networks, dnsZones, providers] = await Promise.all([
    api.list<Inventory["networks"][number]>("network", "/networks", "networks"),
    plan.dns.outside === "cloud" && api.has("dns") ? api.list<Named>("dns", "/zones?limit=max", "zones") : [],
    usesOctavia && api.has("balancer") ? api.list<Named>("balancer", "/lbaas/providers", "providers") : [],
  ]);
  return { networks, dnsZones, balancerProviders: providers.map(({ name }) => name) };
}

async function listZones(api: Api, service: "compute" | "volume"): Promise<string[]> {
  const zones = await api.list<Zone>(service, "/os-availability-zone", "availabilityZoneInfo");
  return zones.map(({ zoneName }) => zoneName);
}

async function findNamedImages(api: Api, plan: Plan): Promise<Inventory["images"]> {
  const named = [plan.bastionImage, plan.coreosImage ?? [], plan.nodeImage ?? []].flat();
  return new Map(await Promise.all(named.map(async (image) => [image, await findImages(api, image)] as const)));
}

/** Whatever has this ID or, failing that, this name. */
export function matching<T extends Named>(things: T[], wanted?: string): T[] {
  const byId = things.filter(({ id }) => id === wanted);
  return byId.length > 0 ? byId : things.filter(({ name }) => name === wanted);
}

/** A cloud can have thousands of images, so they are asked for by name. */
export async function findImages(api: Api, wanted: string): Promise<Image[]> {
  const path = `/images?status=active&${/^[0-9a-f-]{36}$/.test(wanted) ? "id" : "name"}=${encodeURIComponent(wanted)}`;
  const usual = await api.list<Image>("image", path, "images");
  // Glance lists other projects' community images only when it is asked for them.
  return usual.length > 0 ? usual : api.list<Image>("image", `${path}&visibility=community`, "images");
}
