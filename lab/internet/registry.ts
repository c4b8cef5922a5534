// The release's registry. Under dev/release every tag is a developer's own release, which needs a login.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { gzipSync } from "node:zlib";
import { hasFault } from "../faults";
import { put } from "../hosts/first-boot";
import { installerProgram } from "../openshift/release";
import { inLab } from "../places";

const MANIFEST = "application/vnd.docker.distribution.manifest.v2+json";
/** `oc adm release extract` overwrites it with the release image's name. */
const LOCATION_MARK = "\0_RELEASE_IMAGE_LOCATION_\0".padEnd(300, "X") + "\0";

const blobs = new Map<string, Buffer>();
const releases = new Map<string, string>();

function digestOf(content: Buffer): string {
  return `sha256:${createHash("sha256").update(content).digest("hex")}`;
}

function store(mediaType: string, content: Buffer): { mediaType: string; size: number; digest: string } {
  blobs.set(digestOf(content), content);
  return { mediaType, size: content.length, digest: digestOf(content) };
}

/** Returns the image's digest. */
function publish(files: Record<string, string>): string {
  const [cwd, json] = [
    mkdtempSync(inLab("internet/image-")),
    (data: object): Buffer => Buffer.from(JSON.stringify(data)),
  ];
  put(cwd, files, 0o755);
  const layer = execFileSync("tar", ["--create", ...Object.keys(files)], { cwd, timeout: 30_000 });
  const settings = {
    architecture: "amd64",
    os: "linux",
    config: {},
    rootfs: { type: "layers", diff_ids: [digestOf(layer)] },
  };
  const config = store("application/vnd.docker.container.image.v1+json", json(settings));
  const layers = [store("application/vnd.docker.image.rootfs.diff.tar.gzip", gzipSync(layer))];
  return store(MANIFEST, json({ schemaVersion: 2, mediaType: MANIFEST, config, layers })).digest;
}

function publishRelease(tag: string): string {
  const version = `4.21.0-${tag}`;
  const installer = publish({ "usr/bin/openshift-install": installerProgram(version, "amd64", LOCATION_MARK) });
  const tags = [{ name: "installer", from: { kind: "DockerImage", name: `quay.io/dev/release@${installer}` } }];
  const references = {
    kind: "ImageStream",
    apiVersion: "image.openshift.io/v1",
    metadata: { name: version },
    spec: { tags },
  };
  return publish({
    "release-manifests/image-references": JSON.stringify(references),
    "release-manifests/release-metadata": JSON.stringify({ kind: "cincinnati-metadata-v0", version }),
  });
}

export function serveRegistry(path: string, response: ServerResponse, { headers }: IncomingMessage): unknown {
  const { authorization } = headers;
  if (path === "/v2/auth" && !(authorization && hasFault("pull-secret-expired"))) {
    return response.end(JSON.stringify({ token: authorization ? "member" : "anonymous" }));
  }
  if (authorization !== "Bearer member") {
    const challenge = 'Bearer realm="https://quay.io/v2/auth",service="quay.io"';
    return response.writeHead(401, { "www-authenticate": challenge }).end();
  }
  const [, kind, name = ""] = /^\/v2\/dev\/release\/(manifests|blobs)\/(.+)$/.exec(path) ?? [];
  if (kind && !name.includes(":") && !releases.has(name)) releases.set(name, publishRelease(name));
  const digest = releases.get(name) ?? name;
  const content = blobs.get(digest);
  if (!content) {
    const errors = [{ code: "MANIFEST_UNKNOWN", message: "manifest unknown" }];
    return response.writeHead(404, { "content-type": "application/json" }).end(JSON.stringify({ errors }));
  }
  const type = kind === "manifests" ? MANIFEST : "application/octet-stream";
  return response
    .writeHead(200, { "content-type": type, "content-length": content.length, "docker-content-digest": digest })
    .end(content);
}
