// Every resource of every project, by its path.
import { randomBytes } from "node:crypto";
import { ApiError } from "./errors";

export const COMPUTE = "https://www.googleapis.com/compute/v1/";

export interface Resource {
  name: string;
  id: string;
  selfLink: string;
  labels?: Record<string, string>;
  labelFingerprint?: string;
}

/** From projects/ on, for a full or a partial URL. */
export function pathOf(link: string): string {
  return link.slice(Math.max(0, link.indexOf("projects/")));
}

export function lastOf(link: string): string {
  return link.slice(link.lastIndexOf("/") + 1);
}

export function fingerprint(): string {
  return randomBytes(8).toString("base64");
}

export class Store {
  private readonly resources = new Map<string, Resource>();

  find<T extends Resource>(link: string): T | undefined {
    return this.resources.get(pathOf(link)) as T | undefined;
  }

  get<T extends Resource>(link: string = ""): T {
    const found = this.find<T>(link);
    if (!found) throw new ApiError(404, "notFound", `The resource '${pathOf(link)}' was not found`);
    return found;
  }

  /** Those of a kind, such as disks, or of one collection's path. */
  all<T extends Resource>(collection: string = ""): T[] {
    const within = ([path]: [string, Resource]): boolean => `/${path}`.replace(/[^/]+$/, "").endsWith(`${collection}/`);
    return [...this.resources].filter(within).map(([, resource]) => resource as T);
  }

  /** A resource with what the server adds to each. It is not stored yet. */
  draft<T extends Resource>(collection: string, body: { name: string }): T {
    const path = `${collection}/${body.name}`;
    if (this.resources.has(path)) throw new ApiError(409, "alreadyExists", `The resource '${path}' already exists`);
    const [, scope, kind] = /^(projects\/[^/]+\/(zone|region)s\/[^/]+)\//.exec(collection) ?? [];
    if (scope) this.get(scope.replace(/^projects\/[^/]+/, `projects/${PROJECT}`));
    const added = {
      id: String(randomBytes(8).readBigUInt64BE() >> 1n),
      selfLink: COMPUTE + path,
      creationTimestamp: new Date().toISOString(),
      labelFingerprint: fingerprint(),
      ...(kind && { [kind]: COMPUTE + scope }),
    };
    return { ...body, ...added } as Resource as T;
  }

  put<T extends Resource>(resource: T): T {
    this.resources.set(pathOf(resource.selfLink), resource);
    return resource;
  }

  add<T extends Resource>(collection: string, body: Partial<T> & { name: string }): T {
    return this.put(this.draft<T>(collection, body));
  }

  remove({ selfLink }: Resource): void {
    this.resources.delete(pathOf(selfLink));
  }
}

export const PROJECT = "lab-project";

/** What is particular to one kind of resource. */
export interface Kind<T extends Resource = Resource> {
  /** Refuses what is invalid, and fills in what the server would. */
  admit?(resource: T, store: Store): void;
  /** What keeps it from being deleted, beside the resources that refer to it. */
  user?(resource: T, store: Store): Resource | undefined;
  removed?(resource: T, store: Store): void;
  actions?: Record<string, (resource: T, store: Store, body: never, query: URLSearchParams) => void>;
}
