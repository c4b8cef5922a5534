// A release's download folder: the stand-in installer, the real oc, and their signed checksums.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { hasFault, sharedFile } from "../faults";
import { imageOf } from "../internet/images";
import { signChecksums } from "../internet/signatures";
import { inLab, INSTALL_CONFIG_CRD, INSTALLER_DATA, SHARED_ON_HOSTS } from "../places";
import { client } from "../setup";
import { run } from "../shell";
import type { Release } from "./installer/create";

const published = new Map<string, Promise<string>>();

export async function buildInstaller(): Promise<void> {
  const entryPoints = [join(__dirname, "installer/main.ts")];
  await build({ entryPoints, outfile: sharedFile("installer.js"), bundle: true, platform: "node", logLevel: "error" });
  const schema = join(INSTALLER_DATA, INSTALL_CONFIG_CRD);
  if (existsSync(schema)) copyFileSync(schema, sharedFile(INSTALL_CONFIG_CRD));
}

/** `image` is a release image's name, up to its first zero byte. */
export function installerProgram(facts: Omit<Release, "image">, image: string = ""): string {
  const release = `{ ...${JSON.stringify(facts)}, image: "${image}".split("\\0")[0] || undefined }`;
  return `#!/opt/node\nrequire("${SHARED_ON_HOSTS}/installer.js").main(${release});\n`;
}

/** Every version exists. Returns the file's path, which may not. */
export async function releaseFile(version: string, architecture: string, file: string): Promise<string> {
  const key = `${version}-${architecture}`;
  const folder = published.get(key) ?? publish(inLab("internet", key), version, architecture);
  published.set(key, folder);
  const corrupt = hasFault("mirror-corrupt") && file.startsWith("openshift-install");
  return join(await folder, corrupt ? "openshift-install" : file);
}

async function publish(folder: string, version: string, architecture: string): Promise<string> {
  const [installer, oc] = [`openshift-install-linux-${version}.tar.gz`, `openshift-client-linux-${version}.tar.gz`];
  mkdirSync(folder);
  const program = installerProgram({
    version,
    architecture: { aarch64: "arm64", x86_64: "amd64" }[architecture] ?? architecture,
    stock: imageOf(version),
  });
  writeFileSync(join(folder, "openshift-install"), program, { mode: 0o755 });
  await run(["tar", "-czf", installer, "openshift-install"], { cwd: folder });
  symlinkSync(join(client.folder, "client.tar.gz"), join(folder, oc));
  const sha256 = (name: string): string =>
    createHash("sha256")
      .update(readFileSync(join(folder, name)))
      .digest("hex");
  const lines = [
    `${"0".repeat(64)}  openshift-client-mac-${version}.tar.gz`,
    ...[oc, installer].map((name) => `${sha256(name)}  ${name}`),
  ];
  const checksums = `${lines.join("\n")}\n`;
  writeFileSync(join(folder, "sha256sum.txt"), checksums);
  const signature = await signChecksums(version, checksums);
  writeFileSync(join(folder, signature.file), signature.content);
  return folder;
}
