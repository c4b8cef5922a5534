import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";

export interface Vpc {
  cidr: pulumi.Output<string>;
  publicSubnet: pulumi.Output<string>;
  privateSubnet: pulumi.Output<string>;
  /** A machine needs these from its first boot on. */
  routes: pulumi.Resource[];
}

/** A public subnet, and a private one that leaves through a NAT gateway. */
export function createVpc(name: string, availabilityZone: string, opts: pulumi.CustomResourceOptions): Vpc {
  const vpc = new aws.ec2.Vpc(name, { cidrBlock: "10.20.0.0/16", enableDnsHostnames: true }, opts);
  const subnet = (kind: string, cidrBlock: string): aws.ec2.Subnet =>
    new aws.ec2.Subnet(`${name}-${kind}`, { vpcId: vpc.id, availabilityZone, cidrBlock }, opts);
  const route = (kind: string, from: aws.ec2.Subnet, target: Partial<aws.ec2.RouteArgs>): pulumi.Resource[] => {
    const routeTableId = new aws.ec2.RouteTable(`${name}-${kind}`, { vpcId: vpc.id }, opts).id;
    return [
      new aws.ec2.Route(`${name}-${kind}`, { ...target, routeTableId, destinationCidrBlock: "0.0.0.0/0" }, opts),
      new aws.ec2.RouteTableAssociation(`${name}-${kind}`, { routeTableId, subnetId: from.id }, opts),
    ];
  };

  const publicSubnet = subnet("public", "10.20.0.0/24");
  const privateSubnet = subnet("private", "10.20.1.0/24");
  const gateway = new aws.ec2.InternetGateway(name, { vpcId: vpc.id }, opts);
  const { allocationId } = new aws.ec2.Eip(name, { domain: "vpc" }, opts);
  const nat = new aws.ec2.NatGateway(
    name,
    { subnetId: publicSubnet.id, allocationId },
    { ...opts, dependsOn: gateway },
  );
  return {
    cidr: vpc.cidrBlock,
    publicSubnet: publicSubnet.id,
    privateSubnet: privateSubnet.id,
    routes: [
      ...route("public", publicSubnet, { gatewayId: gateway.id }),
      ...route("private", privateSubnet, { natGatewayId: nat.id }),
    ],
  };
}
