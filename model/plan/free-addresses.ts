// Hands out the addresses that no machine has.
import { addressAt } from "../cidr";
import type { AddressRange } from "./addresses";

export class FreeAddresses {
  private readonly taken = new Set<string>();
  private readonly spared = new Set<string>();
  /** Each search goes on where it last stopped, since no address becomes free during a plan. */
  private readonly searches = new Map<string, Iterator<string, undefined>>();

  take(address: string | null): void {
    if (address) this.taken.add(address);
  }

  /** A spared address is handed out only once its range has no other. */
  spare(address: string | null): void {
    if (address) this.spared.add(address);
  }

  isFree(address: string | null): boolean {
    return !address || !this.taken.has(address);
  }

  /** The caller must take the address that it gets. */
  next(range: AddressRange): string | undefined {
    const key = JSON.stringify(range);
    const search = this.searches.get(key) ?? this.search(range);
    this.searches.set(key, search);
    return search.next().value;
  }

  private *search({ cidr, lowest, highest, downwards }: AddressRange): Iterator<string, undefined> {
    for (const takesSpared of [false, true]) {
      for (let step = 0; step <= highest - lowest; step++) {
        const address = addressAt(cidr, downwards ? highest - step : lowest + step);
        if (this.isFree(address) && (takesSpared || !this.spared.has(address))) yield address;
      }
    }
    return undefined;
  }
}
