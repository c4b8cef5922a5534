// What the clouds' checks of their quotas share.
import { problem, type Problem } from "../../model/problems";

export function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export function overQuota(name: string, needed: number, { limit, used }: { limit: number; used: number }): Problem[] {
  const free = Math.max(0, limit - used);
  return needed > free
    ? [problem(name, `is too low: this update needs ${needed} more, and ${free} of ${limit} are free.`)]
    : [];
}
