// What a pool's settings give each of its machines, beside a size and a place.

export interface MachineOptions {
  diskGb: number;
}
