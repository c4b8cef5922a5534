// Collects the groups and hosts of an Ansible inventory, in either of its forms.
import { MOST_HOSTS, Unreadable, type Group, type Place, type Variable } from "../model/import/source";

export const RANGE = /^(.*?)\[(\d*|[a-z]):(\d+|[a-z])(?::([1-9]\d*))?\](.*)$/i;

export class InventoryGroups {
  private readonly groups = new Map<string, Group>();
  private entries = 0;

  all(): Group[] {
    return [...this.groups.values()];
  }

  /** The first mention of a group makes it. */
  named(name: string, place: Place): Group {
    const group = this.groups.get(name) ?? { ...place, name, hosts: [], children: [], variables: [] };
    if (this.groups.set(name, group).size > MOST_HOSTS) throw tooManyHosts(place);
    return group;
  }

  addChild(group: string, child: string, place: Place): void {
    this.count(1, place);
    this.named(group, place).children.push(child);
  }

  /** The pattern may have ranges and a port. */
  addHosts(group: string, pattern: string, variables: Variable[], place: Place): void {
    if (pattern.length > 255) throw new Unreadable(place, "is too long for the name of a host.");
    const hosts = expand(pattern, place).map((host) => ({ name: host.replace(/^([^:]*):\d+$/, "$1"), variables }));
    this.count(hosts.length, place);
    this.named(group, place).hosts.push(...hosts);
  }

  private count(more: number, place: Place): void {
    this.entries += more;
    if (this.entries > MOST_HOSTS) throw tooManyHosts(place);
  }
}

/** node[01:03] is node01, node02 and node03. */
function expand(pattern: string, place: Place): string[] {
  const ipv6 = /^\[([\da-f]*:[\da-f]*:[\da-f:]*)\]:\d+$/i.exec(pattern)?.[1];
  if (ipv6) return [ipv6];
  const [, head, from = "", to = "", step = "1", tail = ""] = RANGE.exec(pattern) ?? [];
  if (head === undefined && !/[[\]]/.test(pattern)) return [pattern];
  const letters = /[a-z]/i.test(to);
  const [first = NaN, last = NaN] = [from, to].map((end) => (letters ? end.charCodeAt(0) : Number(end)));
  if (head === undefined || !(first <= last) || letters !== /[a-z]/i.test(from)) {
    throw new Unreadable(place, "has a range that must look like [1:3] or [a:c].");
  }
  const length = Math.floor((last - first) / Number(step)) + 1;
  const tails = expand(tail, place);
  if (length * tails.length > MOST_HOSTS) throw tooManyHosts(place);
  return Array.from({ length }, (_, index) => first + index * Number(step))
    .map((at) => (letters ? String.fromCharCode(at) : String(at).padStart(from.length, "0")))
    .flatMap((middle) => tails.map((rest) => head + middle + rest));
}

function tooManyHosts(place: Place): Unreadable {
  return new Unreadable(place, `takes the inventory past ${MOST_HOSTS} hosts or groups, which is the limit.`);
}
