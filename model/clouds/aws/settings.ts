import * as z from "zod";
import * as is from "../../config/values";

const subnetId = is.matching("subnet ID", /^subnet-[0-9a-f]{8,17}$/, "subnet-0123456789abcdef0");

export const awsSettings = z.strictObject({
  privateSubnets: is
    .list(subnetId, 7)
    .optional()
    .describe("Existing subnets for the nodes, with a way out. Default: a new VPC. Fixed."),
  publicSubnet: subnetId.optional().describe("An existing subnet for the bastion, with an internet gateway. Fixed."),
  balancerSubnets: is
    .list(subnetId, 7)
    .optional()
    .describe(
      "With existing subnets and `loadBalancer.cloud`: a public subnet in each of the nodes' zones. At install.",
    ),
  publicNodes: is.flag
    .optional()
    .describe("3.11: give every machine an Elastic IP, and make no NAT gateway. Default: false. Fixed."),
  kmsKeyId: is
    .matching("ARN", /^arn:aws[\w-]*:kms:[\w-]+:\d{12}:key\/[\w-]+$/, "arn:aws:kms:REGION:ACCOUNT:key/ID")
    .optional()
    .describe("The key that encrypts every disk. Default: the account's key for EBS. Fixed."),
});
