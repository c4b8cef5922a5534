// What this machine's resolver says of a name.
import { lookup } from "node:dns/promises";

/** Returns those of the names that lead to one of the addresses. A name that does not resolve leads nowhere. */
export async function namesLeadingTo(addresses: string[], names: string[]): Promise<string[]> {
  const found = names.map(async (name) => {
    const answers = await lookup(name, { all: true, family: 4 }).catch(() => []);
    return answers.some(({ address }) => addresses.includes(address)) ? [name] : [];
  });
  return (await Promise.all(found)).flat();
}
