// What it does to the cluster that it moves to the cloud's load balancer, or turns the PROXY protocol on or off.
import { editsOf } from "./edits";
import type { Context, Effect } from "./effect";
import type { Resource } from "./resources";
import { isNewAttempt } from "./step-runs";

const MOVE = { level: "safe", settings: ["loadBalancer", "dns"] } satisfies Partial<Effect>;
const MOVED_RECORD = /^(api|api-int|apps)(-public|(-moved)?-rfc2136)?$/;
/** An edit of one of these may close a port that is in use. */
const CLOSES_PORTS = ["adminCidrs", "allow", "nodes.timeServers", "proxy"];

/** Returns nothing for a resource whose usual line tells the truth. */
export function moveEffect(resource: Resource, context: Context, all: Resource[]): Effect | Effect[] | undefined {
  if (!isNewAttempt("balancer-ready", all)) return undefined;
  const { kind, action, name } = resource;
  if (kind === "step" && name === "balancer-ready") {
    const says = "moves {} to the cloud's load balancer once it answers, while the bastion's still serves";
    return { ...MOVE, says, name: "the API and the applications" };
  }
  if (kind === "step" && name === "balancer-retire") {
    const says =
      "stops {} once the records' time to live has passed, and clients that are still connected connect again";
    return { ...MOVE, says, name: "the bastion's HAProxy" };
  }
  if ((kind === "record" || kind === "local") && MOVED_RECORD.test(name)) {
    if (action === "delete") return kind === "local" ? [] : undefined;
    return { ...MOVE, says: "points the DNS {record|records} {} at the cloud's load balancer", name };
  }
  if (kind === "rule" && action === "delete" && editsOf(context, CLOSES_PORTS).length === 0) {
    return { ...MOVE, says: "removes, after that, the firewall {rule|rules} {}", name };
  }
  return undefined;
}

export function proxyProtocolEffects({ before, after, built }: Context, all: Resource[]): Effect[] {
  const [was, willBe] = [before, after].map((config) => config?.loadBalancer.proxyProtocol ?? false);
  const restarts = all.some(({ kind, name, action }) => kind === "step" && name === "nodes" && action === "replace");
  if (!built || !before || !after || was === willBe || !restarts) return [];
  const says = "restarts {}: the applications and the console are out of reach until they and the load balancer agree";
  return [{ level: "disruptive", says, name: "the routers", settings: ["loadBalancer.proxyProtocol"] }];
}
