// Two Network Load Balancers: an internal one for the machines, and one for people unless the cluster is private.
import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import { zonalBalancerAddress } from "../../../model/plan/addresses";
import { digest } from "../../../model/digest";
import { clusterLabel, resourceName } from "../../../model/names";
import type { Listener, Plan } from "../../../model/plan";
import { PROXIED_ROUTER_PROBE } from "../../../model/plan/ports";
import type { ChildOptions } from "../../children";
import type { CloudBalancer, Endpoint, NetworkChild } from "../cloud";
import type { Lookups } from "./lookups";
import { tagsFor } from "./tags";
import type { Vpc } from "./vpc";

export interface Surroundings {
  vpc: Vpc;
  securityGroup: pulumi.Input<string>;
  /** The public one takes any free addresses, and needs the routes. */
  after: pulumi.Resource[];
}

type Mapping = aws.types.input.lb.LoadBalancerSubnetMapping;
/** The internal and the external load balancer. These words are in the resources' names, so they cannot change. */
type Side = "inner" | "outer";

export function createBalancer(
  plan: Plan,
  { zones }: Lookups,
  { vpc, securityGroup, after }: Surroundings,
  child: ChildOptions<NetworkChild>,
): CloudBalancer {
  const ready: pulumi.Resource[] = [];
  const targets: { side: Side; listener: string; arn: pulumi.Output<string> }[] = [];
  // A name has at most 32 characters, and is unique in the region.
  const shortName = (...parts: (string | number)[]): string =>
    ["shiftyard", digest(clusterLabel(plan)).slice(0, 8), ...parts].join("-");

  const listen = (side: Side, loadBalancerArn: pulumi.Output<string>, listener: Listener): void => {
    const { port, proxyProtocol } = listener;
    // An NLB puts the header before its probes too. That probe gets no notice of a router's stop, and so runs more often.
    const probe = proxyProtocol ? PROXIED_ROUTER_PROBE : listener.probe;
    const timing = proxyProtocol ? { interval: 5, timeout: 4 } : { interval: 10, timeout: 5 };
    const name = resourceName(plan, "balancer", side, listener.name);
    const tags = tagsFor(plan, name);
    const { arn } = new aws.lb.TargetGroup(
      name,
      {
        name: shortName(side, port),
        vpcId: vpc.id,
        port,
        protocol: "TCP",
        tags,
        // With the client's own address kept, a node that is sent to itself gets no answer.
        targetType: "ip",
        preserveClientIp: "false",
        proxyProtocolV2: proxyProtocol,
        deregistrationDelay: 30,
        healthCheck: {
          protocol: probe.tls ? "HTTPS" : "HTTP",
          port: String(probe.port),
          path: probe.path,
          ...timing,
          healthyThreshold: 2,
          unhealthyThreshold: 2,
        },
      },
      child("balancer"),
    );
    const defaultActions = [{ type: "forward", targetGroupArn: arn }];
    ready.push(
      new aws.lb.Listener(name, { loadBalancerArn, port, protocol: "TCP", defaultActions, tags }, child("balancer")),
    );
    targets.push({ side, listener: listener.name, arn });
  };

  const create = (side: Side, subnetMappings: Mapping[]): Endpoint => {
    const name = resourceName(plan, "balancer", side);
    const balancer = new aws.lb.LoadBalancer(
      name,
      {
        name: shortName(side),
        loadBalancerType: "network",
        internal: side === "inner",
        subnetMappings,
        securityGroups: [securityGroup],
        enableCrossZoneLoadBalancing: true,
        tags: tagsFor(plan, name),
      },
      child("balancer", { dependsOn: side === "outer" ? after : [] }),
    );
    for (const listener of plan.listeners.filter(({ exposed }) => exposed || side === "inner")) {
      listen(side, balancer.arn, listener);
    }
    return { address: balancer.dnsName, aliasZone: balancer.zoneId };
  };

  const oneInEachZone = vpc.privateSubnets.flatMap((subnetId, zone): Mapping[] => {
    const own = plan.network.subnets[zone];
    return zones.indexOf(zones[zone] ?? "") === zone
      ? [{ subnetId, privateIpv4Address: own && zonalBalancerAddress(own) }]
      : [];
  });
  const internal = create("inner", oneInEachZone);
  const outside = (plan.aws.balancerSubnets ?? vpc.publicSubnets).map((subnetId) => ({ subnetId }));
  return {
    internal,
    external: plan.private ? internal : create("outer", outside),
    ready,
    join(name, { listener, address }, opts): void {
      for (const { side, arn } of targets.filter((target) => target.listener === listener.name)) {
        const args = { targetGroupArn: arn, targetId: address, port: listener.port };
        new aws.lb.TargetGroupAttachment(`${name}-${side}`, args, opts);
      }
    },
  };
}
