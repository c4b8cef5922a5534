// The key that signs the releases and their checksums, and the store that `oc` asks for their signatures.
import { readFileSync, writeFileSync } from "node:fs";
import type { PrivateKey } from "openpgp" with { "resolution-mode": "import" };
import { inLab } from "../places";
import { RELEASE_KEY, SIGNATURE_STORE } from "./images";

const SIGNATURE_PATH = RegExp(`^${new URL(SIGNATURE_STORE).pathname}/sha256=(\\w{64})/signature-1$`);

let signingKeys: PrivateKey;

/** Every release carries the public half, so this comes before the first one. */
export async function makeReleaseKey(): Promise<void> {
  const { generateKey } = await import("openpgp");
  const pair = await generateKey({
    type: "rsa",
    rsaBits: 2048,
    subkeys: [],
    userIDs: { name: "lab" },
    format: "object",
  });
  signingKeys = pair.privateKey;
  writeFileSync(inLab(RELEASE_KEY), pair.publicKey.armor());
}

/** In the format of containers-signature(5). */
export async function signatureAt(path: string): Promise<Buffer | undefined> {
  const [, hash] = SIGNATURE_PATH.exec(path) ?? [];
  if (!hash) return undefined;
  const critical = {
    type: "atomic container signature",
    image: { "docker-manifest-digest": `sha256:${hash}` },
    identity: { "docker-reference": "quay.io/openshift-release-dev/ocp-release" },
  };
  const { createMessage, sign } = await import("openpgp");
  const message = await createMessage({ binary: Buffer.from(JSON.stringify({ critical, optional: {} })) });
  return Buffer.from((await sign({ message, signingKeys, format: "binary" })) as Uint8Array);
}

/** Red Hat publishes a signed message in binary, and OKD a detached signature in armour. */
export async function signChecksums(version: string, checksums: string): Promise<{ file: string; content: Buffer }> {
  const { createMessage, sign } = await import("openpgp");
  const message = await createMessage({ binary: Buffer.from(checksums) });
  if (version.includes("okd")) {
    const armoured = (await sign({ message, signingKeys, detached: true })) as string;
    return { file: "sha256sum.txt.asc", content: Buffer.from(armoured) };
  }
  const signed = (await sign({ message, signingKeys, format: "binary" })) as Uint8Array;
  return { file: "sha256sum.txt.gpg", content: Buffer.from(signed) };
}

/** The lab's key stands for the makers', so its images trust it as a company's image would trust a key of its own. */
export function trustedKeyFiles(): Record<string, string> {
  return { "etc/shiftyard/keys/lab.asc": readFileSync(inLab(RELEASE_KEY), "utf8") };
}
