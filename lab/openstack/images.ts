import type { LabMachine } from "../world";

/** Stands for a disk image. The watcher boots the system that it names. The padding makes gzip really compress it. */
export function diskImage(system: LabMachine["system"]): string {
  return `lab-system:${system}${" ".repeat(1000)}`;
}
