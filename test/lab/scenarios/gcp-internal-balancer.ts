import { setFault } from "../../../lab/faults";
import { ADDRESSES } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { fromNode, world } from "../support/machines";

export function internalBalancer() {
  test("the internal load balancer gives port 22623 to the machines alone, and the API to the admins too", async () => {
    const { address } = (await world()).listeners.find(({ port }) => port === 22623);
    const curl = (port) => ["curl", "-sko/dev/null", "-m5", `https://${address}:${port}/healthz`];
    const answers = (from, port) =>
      run([...curl(port), "--interface", from]).then(
        () => true,
        () => false,
      );
    await fromNode("master-0", curl(22623));
    setFault("vpn", true);
    try {
      const { operator, stranger } = ADDRESSES;
      expect([await answers(operator, 6443), await answers(operator, 22623)]).toEqual([true, false]);
      expect([await answers(stranger, 6443), await answers(stranger, 22623)]).toEqual([false, false]);
    } finally {
      setFault("vpn", false);
    }
  });
}
