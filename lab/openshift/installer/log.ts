import { appendFileSync } from "node:fs";

export class Exit extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export function log(level: "debug" | "info" | "error", message: string): void {
  console.error(`level=${level} msg=${message}`);
  appendFileSync(
    ".openshift_install.log",
    `time="${new Date().toISOString()}" level=${level} msg=${JSON.stringify(message)}\n`,
  );
}
