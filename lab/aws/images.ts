/** The AMIs that the lab's AWS has, in every region. A real CoreOS stream has other IDs. */
export const AMIS = [
  { id: "ami-0deb1200000000001", system: "debian", architecture: "x86_64", name: "debian-12-amd64-20260112-2355" },
  { id: "ami-0deb1200000000002", system: "debian", architecture: "x86_64", name: "debian-12-amd64-20261006-2570" },
  { id: "ami-0deb1200000000003", system: "debian", architecture: "arm64", name: "debian-12-arm64-20261006-2570" },
  { id: "ami-0c05e050000000001", system: "coreos", architecture: "x86_64", name: "coreos-x86_64" },
  { id: "ami-0c05e050000000002", system: "coreos", architecture: "arm64", name: "coreos-aarch64" },
  { id: "ami-0ce27050000000001", system: "centos", architecture: "x86_64", name: "CentOS Linux 7 x86_64 - 2211" },
  { id: "ami-0c05e050000000011", system: "coreos", architecture: "x86_64", name: "coreos-rhel-10-x86_64" },
  { id: "ami-0c05e050000000012", system: "coreos", architecture: "arm64", name: "coreos-rhel-10-aarch64" },
] as const;
