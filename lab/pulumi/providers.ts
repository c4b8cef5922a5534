// The Terraform resources and data sources behind the Pulumi tokens that the product uses.
import { join } from "node:path";
import { programs, TERRAFORM_PROVIDERS } from "../setup/conda";

interface Tokens {
  resources: Record<string, string>;
  functions?: Record<string, string>;
}

const TOKENS: Record<keyof typeof TERRAFORM_PROVIDERS, Tokens> = {
  aws: {
    resources: {
      aws_ebs_volume: "aws:ebs/volume:Volume",
      aws_eip: "aws:ec2/eip:Eip",
      aws_instance: "aws:ec2/instance:Instance",
      aws_internet_gateway: "aws:ec2/internetGateway:InternetGateway",
      aws_nat_gateway: "aws:ec2/natGateway:NatGateway",
      aws_network_interface: "aws:ec2/networkInterface:NetworkInterface",
      aws_route: "aws:ec2/route:Route",
      aws_route53_record: "aws:route53/record:Record",
      aws_route53_zone: "aws:route53/zone:Zone",
      aws_route_table: "aws:ec2/routeTable:RouteTable",
      aws_route_table_association: "aws:ec2/routeTableAssociation:RouteTableAssociation",
      aws_security_group: "aws:ec2/securityGroup:SecurityGroup",
      aws_subnet: "aws:ec2/subnet:Subnet",
      aws_volume_attachment: "aws:ec2/volumeAttachment:VolumeAttachment",
      aws_vpc: "aws:ec2/vpc:Vpc",
      aws_vpc_security_group_egress_rule: "aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule",
      aws_vpc_security_group_ingress_rule: "aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule",
    },
    functions: {
      aws_ami_ids: "aws:ec2/getAmiIds:getAmiIds",
      aws_availability_zones: "aws:index/getAvailabilityZones:getAvailabilityZones",
      aws_ebs_volume: "aws:ebs/getVolume:getVolume",
      aws_ebs_volumes: "aws:ebs/getEbsVolumes:getEbsVolumes",
      aws_ec2_instance_type_offerings: "aws:ec2/getInstanceTypeOfferings:getInstanceTypeOfferings",
      aws_region: "aws:index/getRegion:getRegion",
      aws_route53_zone: "aws:route53/getZone:getZone",
      aws_subnet: "aws:ec2/getSubnet:getSubnet",
      aws_subnets: "aws:ec2/getSubnets:getSubnets",
      aws_vpc: "aws:ec2/getVpc:getVpc",
    },
  },
  random: { resources: { random_id: "random:index/randomId:RandomId" } },
  tls: { resources: { tls_private_key: "tls:index/privateKey:PrivateKey" } },
};

/** What bridge/main.go is told of each provider. */
export function bridgeTables(): (Tokens & { name: string; binary: string })[] {
  return Object.entries(TERRAFORM_PROVIDERS).map(([name, upstream]) => {
    const folder = join(programs.folder, "plugins/registry.terraform.io/hashicorp", name, upstream, "linux_amd64");
    return {
      name,
      binary: join(folder, `terraform-provider-${name}_v${upstream}`),
      ...TOKENS[name as keyof typeof TOKENS],
    };
  });
}
