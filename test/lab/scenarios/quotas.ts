import { askCloud } from "../../../lab/cloud";
import { leftovers } from "../support/machines";

/** `quotas` has, by its name, a limit that is too low and the usual one. */
export function tooLittleQuota(stack, quotas, expected) {
  test("too little quota is refused before the first cloud resource, with what is free", async () => {
    const set = (index) =>
      Promise.all(Object.entries(quotas).map(([name, limits]) => askCloud("quota", `${name}=${limits[index]}`)));
    await set(0);
    const { output } = await stack.attempt(["preview"]).finally(() => set(1));
    expect([output, await leftovers()]).toEqual([expect.stringMatching(expected), []]);
  });
}
