// A new network: one subnet for all zones, with Cloud NAT for the nodes.
import * as gcp from "@pulumi/gcp";
import type * as pulumi from "@pulumi/pulumi";
import { resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { NetworkChild } from "../cloud";
import { cloudName, described } from "./tags";

export interface MachineSubnet {
  network: pulumi.Input<string>;
  subnetwork: pulumi.Input<string>;
  /** The resources that give the nodes egress. */
  routed: pulumi.CustomResource[];
}

export function createSubnet(plan: Plan, region: string, child: ChildOptions<NetworkChild>): MachineSubnet {
  const name = resourceName(plan);
  const named = described(plan, name);
  const network = new gcp.compute.Network(name, { ...named, autoCreateSubnetworks: false }, child("network")).selfLink;
  const subnet = new gcp.compute.Subnetwork(
    name,
    { ...named, region, network, ipCidrRange: plan.network.machineCidr, privateIpGoogleAccess: true },
    child("subnet"),
  );
  const made = { network, subnetwork: subnet.selfLink };
  if (plan.egress ?? plan.machines.every(({ role }) => role === "bastion")) return { ...made, routed: [] };

  const router = new gcp.compute.Router(name, { ...named, region, network }, child("gateway"));
  const nat = new gcp.compute.RouterNat(
    name,
    {
      name: cloudName(plan, name),
      region,
      router: router.name,
      natIpAllocateOption: "AUTO_ONLY",
      sourceSubnetworkIpRangesToNat: "ALL_SUBNETWORKS_ALL_IP_RANGES",
      // The default is 64 connections from a machine to one server, which a node that pulls images runs out of.
      enableDynamicPortAllocation: true,
      enableEndpointIndependentMapping: false,
      minPortsPerVm: 512,
    },
    child("nat", { dependsOn: subnet }),
  );
  return { ...made, routed: [nat] };
}
