import { IPv4 } from "ipaddr.js";

/** An IPv4 network as `a.b.c.d/prefix`. */
export type Cidr = string;

/** One zone's share of the machine network. */
export interface ZoneSubnets {
  /** The nodes are in this subnet. */
  private: Cidr;
  /** The bastion and the NAT gateway are in this subnet. */
  public: Cidr;
}

function toNumber(address: string): number {
  return Buffer.from(IPv4.parse(address).toByteArray()).readUInt32BE();
}

function toAddress(value: number): string {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255).join(".");
}

export function isAddress(text: string): boolean {
  return IPv4.isValidFourPartDecimal(text);
}

export function isCidr(text: string): boolean {
  return IPv4.isValidCIDRFourPartDecimal(text);
}

export function prefixOf(cidr: Cidr): number {
  return IPv4.parseCIDR(cidr)[1];
}

export function netmaskOf(cidr: Cidr): string {
  return IPv4.subnetMaskFromPrefixLength(prefixOf(cidr)).toString();
}

export function sizeOf(cidr: Cidr): number {
  return 2 ** (32 - prefixOf(cidr));
}

/** The same network with its host bits cleared. */
export function networkOf(cidr: Cidr): Cidr {
  return `${addressAt(cidr, 0)}/${prefixOf(cidr)}`;
}

export function addressAt(cidr: Cidr, offset: number): string {
  return toAddress(toNumber(IPv4.networkAddressFromCIDR(cidr).toString()) + offset);
}

export function holds(cidr: Cidr, address: string): boolean {
  return IPv4.parse(address).match(IPv4.parseCIDR(cidr));
}

export function covers(outer: Cidr, inner: Cidr): boolean {
  return prefixOf(outer) <= prefixOf(inner) && holds(outer, addressAt(inner, 0));
}

export function overlap(a: Cidr, b: Cidr): boolean {
  return covers(a, b) || covers(b, a);
}

/** How much longer a prefix gets when its network is cut into at least `parts` equal blocks. */
export function bitsFor(parts: number): number {
  return Math.ceil(Math.log2(parts));
}

/** Block number `index` of a network that is cut into at least `parts` equal blocks. */
export function blockOf(cidr: Cidr, parts: number, index: number): Cidr {
  const prefix = prefixOf(cidr) + bitsFor(parts);
  return `${addressAt(cidr, index * 2 ** (32 - prefix))}/${prefix}`;
}

export function reverseName(address: string): string {
  return `${address.split(".").reverse().join(".")}.in-addr.arpa`;
}

/** The reverse zone of the /24 that holds the address. */
export function reverseZone(address: string): string {
  return reverseName(address).replace(/^\d+\./, "");
}
