// The names of image repositories, by the grammar of the container tools.
import { isDomain } from "./values";

const LONGEST_NAME = 255;
const PATH_PART = /^[a-z0-9]+((\.|_|__|-+)[a-z0-9]+)*$/;

/** A host with or without a port, as in registry.example.com:5000. */
export function isRegistry(text: string): boolean {
  return isDomain(text.replace(/:\d{1,5}$/, "")) && URL.canParse(`https://${text}`);
}

/** A repository's full name, with its registry and with no tag or digest. */
export function isRepository(text: string): boolean {
  const [registry = "", ...path] = text.split("/");
  if (text.length > LONGEST_NAME || path.length === 0 || !path.every((part) => PATH_PART.test(part))) return false;
  // The tools take these for short names: nginx/app is on Docker Hub, and docker.io/nginx is docker.io/library/nginx.
  const isFolder = !/[.:]/.test(registry) && registry !== "localhost";
  const isAlias = registry === "index.docker.io" || (registry === "docker.io" && path.length === 1);
  return !isFolder && !isAlias && isRegistry(registry.toLowerCase());
}
