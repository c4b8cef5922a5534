// What the name of an EC2 instance type says about its quota.

/** The families that share the quota of standard instances, as a filter of EC2 takes them. */
export const STANDARD_FAMILIES = [..."acdhimrtz"].map((letter) => `${letter}*`);
/** These begin with such a letter, and have quotas of their own. */
export const OTHER_FAMILIES = ["dl", "hpc", "inf", "mac", "trn"];

const MULTIPLES = [2, 3, 4, 6, 8, 9, 10, 12, 16, 18, 24, 32, 48];

/** The least that a type of each size has. Bare metal is left out. */
export const VCPUS_OF_SIZE: Record<string, number> = {
  ...Object.fromEntries(["nano", "micro", "small", "medium"].map((size) => [size, 1])),
  large: 2,
  xlarge: 4,
  ...Object.fromEntries(MULTIPLES.map((times) => [`${times}xlarge`, 4 * times])),
};

export function standardVcpusOf(type: string): number {
  const isStandard =
    STANDARD_FAMILIES.includes(`${type.charAt(0)}*`) && !OTHER_FAMILIES.some((other) => type.startsWith(other));
  return isStandard ? (VCPUS_OF_SIZE[type.replace(/.*\./, "")] ?? 0) : 0;
}
