import { createHash } from "node:crypto";
import { run } from "../../shell";
import type { IgnitionConfig } from "../cluster";
import { ask } from "../http";
import { persist } from "./journal";

async function readData(url: string): Promise<string> {
  return (await fetch(url)).text();
}

/** Follows a config's merges, and returns its files by path. A fetched config wins over the one that points to it. */
export async function runIgnition(text: string, validator: string): Promise<Map<string, string>> {
  await run([validator, "-"], { input: text });
  const { ignition, storage } = JSON.parse(text) as IgnitionConfig;
  const files = new Map<string, string>();
  for (const { path, contents } of storage?.files ?? []) files.set(path, await readData(contents.source));
  const ca = await Promise.all(
    (ignition.security?.tls?.certificateAuthorities ?? []).map(({ source }) => readData(source)),
  );

  for (const { source, verification } of ignition.config?.merge ?? []) {
    const { status, body } = await persist(`fetch ${source}`, async () => {
      const answer = await ask(source, { ca });
      return answer.status < 500 && answer;
    });
    if (status !== 200) throw new Error(`${source} answered ${status}`);
    const [algorithm, wanted] = verification?.hash?.split("-") ?? [];
    if (algorithm && createHash(algorithm).update(body).digest("hex") !== wanted)
      throw new Error(`${source} has another hash`);
    for (const [path, content] of await runIgnition(body, validator)) files.set(path, content);
  }
  return files;
}
