// An expired certificate must not reach the cluster. One that has expired there stops no other edit.
import { readChain } from "../config/chain";
import { digest } from "../digest";
import { problem, type Problem } from "../problems";

type Chains = Record<string, { chain: string } | undefined>;

/** Returns a digest for `api` and for `ingress`. It is that of the certificates, however their text is laid out. */
export function servedChainsOf(certificates: Chains): Record<string, string> {
  const entries = Object.entries(certificates).flatMap(([use, pair]): [string, string][] =>
    pair ? [[use, digest(readChain(pair.chain).map(({ fingerprint256 }) => fingerprint256))]] : [],
  );
  return Object.fromEntries(entries);
}

export function* expiredChains(served: Record<string, string>, certificates: Chains, now: number): Iterable<Problem> {
  for (const [use, wanted] of Object.entries(servedChainsOf(certificates))) {
    const hasExpired = readChain(certificates[use]?.chain).some(({ validTo }) => Date.parse(validTo) < now);
    if (hasExpired && served[use] !== wanted) {
      yield problem(
        `certificates.${use}.chain`,
        "has an expired certificate, and the cluster does not have it yet. Renew it.",
      );
    }
  }
}
