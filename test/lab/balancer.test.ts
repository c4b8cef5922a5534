// A default cluster that moves to the cloud's load balancer, and the PROXY protocol. `balancer:gcp` names another stack.
import { expectSeenAs, OPERATOR, proxyProtocol } from "./scenarios/client-addresses";
import { destroyLeavesNothing } from "./scenarios/load-balancer";
import { moveToCloud } from "./scenarios/move";
import { endsOnEmptyPreview, scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack(process.env.SHIFTYARD_LAB_CASE || "aws");
/** One stack has the protocol from its install on, and so through the bastion's HAProxy and through the move. */
const FROM_INSTALL = stack.name === "gcp";

test("one up installs a cluster behind the bastion", async () => {
  stack.set({ backup: { onDestroy: "delete" }, nfs: { onDestroy: "delete" } });
  if (FROM_INSTALL) stack.set({ loadBalancer: { proxyProtocol: true } });
  await stack.up();
  await expectSeenAs(stack, FROM_INSTALL ? OPERATOR : expect.stringMatching(/^10\./));
});

scenario("move", () => {
  moveToCloud(stack);
  endsOnEmptyPreview(stack);
});
scenario("proxy-protocol", () => {
  proxyProtocol(stack);
  endsOnEmptyPreview(stack);
});
scenario("destroy", () => destroyLeavesNothing(stack));
