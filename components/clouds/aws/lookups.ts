// What `lookUp` has found in the cloud.

export interface Lookups {
  region: string;
  zones: string[];
  bastionZone: string;
  bastionImage: string;
  nodeImage?: string;
  publicZoneId?: string;
  existing?: { vpcId: string; publicSubnet: string; privateSubnets: string[] };
}
