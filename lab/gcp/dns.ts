// Cloud DNS: managed zones, and changes to their record sets.
import { isDeepStrictEqual } from "node:util";
import { isAddress } from "../../model/cidr";
import { checkLabels, type Call } from "./compute";
import { ApiError, demand } from "./errors";
import { COMPUTE, type Resource, type Store } from "./store";

export interface RecordSet {
  name: string;
  type: string;
  ttl: number;
  rrdatas: string[];
}

export interface ManagedZone extends Resource {
  dnsName: string;
  visibility: "public" | "private";
  privateVisibilityConfig?: { networks: { networkUrl: string }[] };
  rrsets: RecordSet[];
}

export function answerDns(store: Store, { collection, verb, path, query, body }: Call): object {
  const zonePath = path.split("/").slice(0, 4).join("/");
  const zone = (): ManagedZone => store.get<ManagedZone>(zonePath);
  const matches = (record: RecordSet): boolean =>
    (["name", "type"] as const).every((key) => [null, record[key]].includes(query.get(key)));
  const answers: Record<string, () => object> = {
    "managedZones.list": () => ({ managedZones: store.all(path) }),
    "managedZones.get": zone,
    "managedZones.create": () => store.put(admit(store, store.draft<ManagedZone>(path, body))),
    "managedZones.update": () => ({
      status: "done",
      id: store.put(admit(store, { ...zone(), ...body, id: zone().id })).id,
    }),
    "managedZones.delete"() {
      if (zone().rrsets.length > 0) throw new ApiError(400, "containerNotEmpty", `${zone().name} is not empty`);
      store.remove(zone());
      return {};
    },
    "resourceRecordSets.list": () => ({ rrsets: zone().rrsets.filter(matches) }),
    "changes.create": () => ({ id: "1", status: "pending", ...apply(zone(), body) }),
    "changes.get": () => ({ id: "1", status: "done" }),
  };
  const answer = answers[`${collection}.${verb}`];
  if (!answer) throw new ApiError(501, "notImplemented", `The lab has no ${collection}.${verb}`);
  return answer();
}

function admit(store: Store, zone: ManagedZone): ManagedZone {
  demand(/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/.test(zone.name), "entity.managedZone.name", zone.name);
  demand(zone.dnsName.endsWith("."), "entity.managedZone.dnsName", zone.dnsName);
  checkLabels(zone.labels);
  for (const { networkUrl } of zone.privateVisibilityConfig?.networks ?? []) {
    demand(networkUrl.startsWith(COMPUTE), "entity.managedZone.privateVisibilityConfig.networks", networkUrl);
    store.get(networkUrl);
  }
  return Object.assign({ rrsets: [] }, zone);
}

/** All of it or none. */
function apply(zone: ManagedZone, change: object): object {
  const { additions = [], deletions = [] } = change as Partial<Record<"additions" | "deletions", RecordSet[]>>;
  const same =
    (a: RecordSet) =>
    (b: RecordSet): boolean =>
      a.name === b.name && a.type === b.type;
  for (const old of deletions) {
    const present = zone.rrsets.find(same(old));
    if (!present) throw new ApiError(404, "notFound", `${old.name} does not exist`);
    if (!isDeepStrictEqual(present.rrdatas, old.rrdatas))
      throw new ApiError(412, "conditionNotMet", `${old.name} differs`);
  }
  const kept = zone.rrsets.filter((record) => !deletions.some(same(record)));
  for (const record of additions) {
    if (kept.some(same(record))) throw new ApiError(409, "alreadyExists", `${record.name} already exists`);
    demand(`.${record.name}`.endsWith(`.${zone.dnsName}`), "entity.change.additions.name", record.name);
    const valid = (data: string): boolean => (record.type === "A" ? isAddress(data) : data.endsWith("."));
    demand(record.rrdatas.every(valid), "entity.change.additions.rrdata", record.rrdatas.join());
  }
  zone.rrsets = [...kept, ...additions];
  return { additions, deletions };
}
