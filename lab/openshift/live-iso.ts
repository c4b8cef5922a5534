// Stands in for CoreOS's live ISO: a real ISO 9660 image, with nothing in it but the space for an Ignition config.
import { mkdirSync, writeFileSync } from "node:fs";
import { sharedFile } from "../faults";
import { inLab } from "../places";
import { run } from "../shell";

const EMBED_AREA_BYTES = 256 * 1024;

export async function buildLiveIso(): Promise<void> {
  mkdirSync(inLab("internet/iso/images"), { recursive: true });
  writeFileSync(inLab("internet/iso/images/ignition.img"), Buffer.alloc(EMBED_AREA_BYTES));
  await run(["xorriso", "-as", "mkisofs", "-quiet", "-output", sharedFile("live.iso"), inLab("internet/iso")]);
}

/** As the kernel would: it unpacks that space as an initrd. */
export async function readIgnition(iso: string): Promise<string> {
  const area = inLab("tmp/ignition.img.xz");
  await run(["xorriso", "-osirrox", "on", "-indev", iso, "-extract", "/images/ignition.img", area]);
  if (!(await run(["xz", "--list", area])).includes("CRC32")) throw new Error("The kernel cannot unpack this initrd");
  return run(["sh", "-c", 'xz --decompress --stdout "$0" | cpio --extract --quiet --to-stdout config.ign', area]);
}
