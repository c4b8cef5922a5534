// Proxy Network Load Balancers: a regional internal one for the machines, and a global one for people.
// One that passes packets through needs routes on each node, which only OpenShift's own GCP platform sets.
import * as gcp from "@pulumi/gcp";
import type * as pulumi from "@pulumi/pulumi";
import { proxyCidrOf } from "../../../model/clouds/gcp/settings";
import { resourceName } from "../../../model/names";
import { entryOf, type Listener, type Plan } from "../../../model/plan";
import { allowedSources } from "../../../model/plan/firewall";
import type { ChildOptions } from "../../children";
import type { CloudBalancer, NetworkChild } from "../cloud";
import { BalancerFirewall } from "./balancer-firewall";
import type { Lookups } from "./lookups";
import type { MachineSubnet } from "./subnet";
import { cloudName, described, labelsFor } from "./tags";

/** Watches and web sockets stay quiet for a long time. */
const IDLE_SECONDS = 4 * 3600;
const RANGES_PER_RULE = 10;
const LAST_RULE = 2 ** 31 - 1;

type Named = ReturnType<typeof described>;

export function createBalancer(
  plan: Plan,
  lookups: Lookups,
  subnet: MachineSubnet,
  child: ChildOptions<NetworkChild>,
): CloudBalancer {
  const parts = new Parts(plan, lookups, subnet, child);
  const internal = parts.internalAddress();
  const external = plan.private ? undefined : parts.externalAddress();
  const proxies = lookups.existing ? [] : [parts.proxySubnet()];
  const groups = Object.fromEntries(plan.listeners.map((listener) => [listener.name, parts.endpointGroups(listener)]));
  const firewall = new BalancerFirewall(plan, lookups, subnet.network, child);
  const ready = plan.listeners.flatMap((listener) => {
    const own = entryOf(groups, listener.name);
    const outside = external && listener.exposed ? [parts.listenOutside(listener, own, external)] : [];
    const inside = parts.listenInside(listener, own, internal, proxies);
    return [inside, firewall.guard(listener, inside), ...outside];
  });
  return {
    internal: { address: internal },
    external: { address: external ?? internal },
    ready,
    join(name, { listener, planned, machine, address }, opts): void {
      const { name: networkEndpointGroup, zone } = entryOf(groups, listener.name)[planned.zone] ?? {};
      // The endpoint depends on the machine's ID, so that a rebuild makes it again: GCP drops an endpoint with its machine.
      const instance = machine.id.apply(() => cloudName(plan, resourceName(plan, planned.name)));
      const args = {
        networkEndpointGroup: networkEndpointGroup ?? "",
        zone,
        instance,
        ipAddress: address,
        port: listener.port,
      };
      new gcp.compute.NetworkEndpoint(name, args, opts);
    },
  };
}

class Parts {
  private readonly region: string;

  constructor(
    private readonly plan: Plan,
    private readonly lookups: Lookups,
    private readonly subnet: MachineSubnet,
    private readonly child: ChildOptions<NetworkChild>,
  ) {
    this.region = lookups.region;
  }

  proxySubnet(): pulumi.Resource {
    const [name, named] = this.named("proxies");
    const use = { purpose: "REGIONAL_MANAGED_PROXY", role: "ACTIVE", ipCidrRange: proxyCidrOf(this.plan) };
    const args = { ...named, ...use, region: this.region, network: this.subnet.network };
    return new gcp.compute.Subnetwork(name, args, this.child("subnet"));
  }

  internalAddress(): pulumi.Output<string> {
    const [name, named] = this.named("inner");
    const args = {
      ...named,
      region: this.region,
      labels: labelsFor(this.plan),
      subnetwork: this.subnet.subnetwork,
      addressType: "INTERNAL",
      purpose: "SHARED_LOADBALANCER_VIP",
      address: this.plan.balancer?.address ?? undefined,
    };
    return new gcp.compute.Address(name, args, this.child("balancer")).address;
  }

  externalAddress(): pulumi.Output<string> {
    const [name, named] = this.named("outer");
    return new gcp.compute.GlobalAddress(name, { ...named, labels: labelsFor(this.plan) }, this.child("balancer"))
      .address;
  }

  /** One in each zone. Unlike a group of instances, a master can be in those of the API and of the routers. */
  endpointGroups(listener: Listener): gcp.compute.NetworkEndpointGroup[] {
    const { network, subnetwork } = this.subnet;
    return this.lookups.zones.map((zone, index) => {
      const [name, named] = this.named(listener.port, index);
      const args = { ...named, zone, network, subnetwork, networkEndpointType: "GCE_VM_IP_PORT" };
      return new gcp.compute.NetworkEndpointGroup(name, args, this.child("balancer"));
    });
  }

  listenInside(
    listener: Listener,
    groups: gcp.compute.NetworkEndpointGroup[],
    ipAddress: pulumi.Output<string>,
    dependsOn: pulumi.Resource[],
  ): gcp.compute.ForwardingRule {
    const [name, named] = this.named("inner", listener.port);
    const opts = this.child("balancer");
    const regional = { ...named, region: this.region };
    const scheme = { loadBalancingScheme: "INTERNAL_MANAGED" };
    const healthChecks = new gcp.compute.RegionHealthCheck(name, { ...regional, ...probeOf(listener) }, opts).selfLink;
    const service = { ...regional, ...scheme, ...serviceOf(groups), healthChecks };
    const backendService = new gcp.compute.RegionBackendService(name, service, opts).selfLink;
    // A regional proxy cannot be edited, nor deleted while in use. Under another name the new one can come first.
    const [proxyName, proxyNamed] = this.named(listener.proxyProtocol ? "proxy" : "inner", listener.port);
    const proxy = { ...regional, ...proxyNamed, backendService, ...headerOf(listener) };
    const target = new gcp.compute.RegionTargetTcpProxy(proxyName, proxy, opts).selfLink;
    const { network, subnetwork } = this.subnet;
    const rule = { ...regional, ...scheme, ...this.ruleOf(listener), target, ipAddress, network, subnetwork };
    // People on a VPN may come in through another region.
    const args = { ...rule, allowGlobalAccess: this.plan.private ?? false };
    return new gcp.compute.ForwardingRule(name, args, this.child("balancer", { dependsOn }));
  }

  listenOutside(
    listener: Listener,
    groups: gcp.compute.NetworkEndpointGroup[],
    ipAddress: pulumi.Output<string>,
  ): pulumi.Resource {
    const [name, named] = this.named("outer", listener.port);
    const opts = this.child("balancer");
    const scheme = { loadBalancingScheme: "EXTERNAL_MANAGED" };
    const healthChecks = new gcp.compute.HealthCheck(name, { ...named, ...probeOf(listener) }, opts).selfLink;
    const rules = allowOnly(allowedSources(listener, this.plan));
    const securityPolicy = new gcp.compute.SecurityPolicy(name, { ...named, rules }, this.child("firewallRule"))
      .selfLink;
    const service = { ...named, ...scheme, ...serviceOf(groups), healthChecks, securityPolicy };
    const backendService = new gcp.compute.BackendService(name, service, opts).selfLink;
    const target = new gcp.compute.TargetTCPProxy(name, { ...named, backendService, ...headerOf(listener) }, opts)
      .selfLink;
    return new gcp.compute.GlobalForwardingRule(
      name,
      { ...named, ...scheme, ...this.ruleOf(listener), target, ipAddress },
      opts,
    );
  }

  private ruleOf({ port }: Listener): { ipProtocol: string; portRange: string; labels: Record<string, string> } {
    return { ipProtocol: "TCP", portRange: `${port}-${port}`, labels: labelsFor(this.plan) };
  }

  private named(...parts: (string | number)[]): [string, Named] {
    const name = resourceName(this.plan, "balancer", ...parts);
    return [name, described(this.plan, name)];
  }
}

function headerOf({ proxyProtocol }: Listener): { proxyHeader?: string } {
  return proxyProtocol ? { proxyHeader: "PROXY_V1" } : {};
}

function probeOf({
  probe: { port, path, tls },
}: Listener): gcp.compute.HealthCheckArgs & gcp.compute.RegionHealthCheckArgs {
  const request = { port, requestPath: path, portSpecification: "USE_FIXED_PORT" };
  const timing = { checkIntervalSec: 5, timeoutSec: 5, healthyThreshold: 2, unhealthyThreshold: 3 };
  return { ...timing, [tls ? "httpsHealthCheck" : "httpHealthCheck"]: request };
}

function serviceOf(groups: gcp.compute.NetworkEndpointGroup[]): {
  protocol: string;
  timeoutSec: number;
  backends: { group: pulumi.Output<string> }[];
} {
  // The limit only shares out the connections, and refuses none.
  const share = { balancingMode: "CONNECTION", maxConnectionsPerEndpoint: 10_000, capacityScaler: 1 };
  return {
    protocol: "TCP",
    timeoutSec: IDLE_SECONDS,
    backends: groups.map(({ selfLink }) => ({ group: selfLink, ...share })),
  };
}

/** A firewall sees only the proxies' addresses, so Cloud Armor keeps the list. TCP has no status to deny with. */
function allowOnly(cidrs: string[]): gcp.types.input.compute.SecurityPolicyRule[] {
  const rule = (
    priority: number,
    action: string,
    srcIpRanges: string[],
  ): gcp.types.input.compute.SecurityPolicyRule => ({
    priority,
    action,
    match: { versionedExpr: "SRC_IPS_V1", config: { srcIpRanges } },
  });
  const allowed = Array.from({ length: Math.ceil(cidrs.length / RANGES_PER_RULE) }, (_, index) =>
    rule(1000 + index, "allow", cidrs.slice(index * RANGES_PER_RULE, (index + 1) * RANGES_PER_RULE)),
  );
  return [...allowed, rule(LAST_RULE, "deny", ["*"])];
}
