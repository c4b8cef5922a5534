// How one OpenStack cloud differs from another, each under its fault.
import type { ServerResponse } from "node:http";
import { hasFault } from "../faults";
import { happens } from "../unsteady";

export const OCTAVIA_PORT = 9876;

const THROTTLED = 0.01;
const LISTS = /\/(flavors\/detail|servers\/detail|networks|ports|types|volumes\/detail|images)(\?|$)/;

/** The real services then make the pages and their links. */
export function withPageSize(url: string): string {
  if (!hasFault("small-pages") || !LISTS.test(url) || url.includes("limit=")) return url;
  return `${url}${url.includes("?") ? "&" : "?"}limit=2`;
}

export function withCatalogue(body: Buffer): Buffer | string {
  return hasFault("no-volumev3") ? body.toString().replaceAll('"volumev3"', '"block-storage"') : body;
}

/** Returns whether it has answered. Of Octavia there is only what a preview reads. */
export function answerInstead(port: number, url: string, response: ServerResponse): boolean {
  if (port === OCTAVIA_PORT) {
    const providers = (hasFault("no-amphora") ? ["ovn"] : ["ovn", "amphora", "octavia"]).map((name) => ({ name }));
    response.end(JSON.stringify(url.includes("/providers") ? { providers } : { loadbalancers: [] }));
  } else if (hasFault("resize-fails") && url.endsWith("/action")) {
    response.writeHead(403).end(JSON.stringify({ forbidden: { code: 403, message: "Quota exceeded" } }));
  } else if (happens(THROTTLED)) {
    response.writeHead(429, { "retry-after": "1" }).end();
  }
  return response.writableEnded;
}
