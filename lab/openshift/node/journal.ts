import { setTimeout as sleep } from "node:timers/promises";

export const journal: string[] = [];

export function note(line: string): void {
  if (journal.at(-1) === line) return;
  journal.push(line);
  console.log(line);
}

/** Like a real node, it never gives up. An attempt that returns false or undefined is repeated too. */
export async function persist<T>(goal: string, attempt: () => Promise<T | false | undefined>): Promise<T> {
  for (; ; await sleep(1000)) {
    try {
      const value = await attempt();
      if (value !== false && value !== undefined) return value;
    } catch (error) {
      note(`Cannot ${goal} yet: ${(error as Error).message}`);
    }
  }
}
