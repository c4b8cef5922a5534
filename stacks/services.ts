// What the steps that set up the bastion's servers are given.
import type * as pulumi from "@pulumi/pulumi";
import type { Network } from "../components";
import { IGNITION_USER } from "../model/names";
import { withoutBootstrap, type Wiring } from "../model/plan";
import { renderServices } from "../model/render/services";
import type { Admitted } from "./admit";

/** The bootstrap node stays in the steps' content, so that deleting it runs none of them again. */
export function wiringOf({ installed }: Admitted, network: Network): pulumi.Output<Wiring> {
  return network.wiring.apply((wiring) => {
    if (!installed) return wiring;
    const { bootstrapAddress, bootstrapMac = "00:00:00:00:00:00" } = installed;
    const { addresses, macs } = wiring;
    return {
      ...wiring,
      addresses: { bootstrap: bootstrapAddress, ...addresses },
      macs: { bootstrap: bootstrapMac, ...macs },
    };
  });
}

/** The files come with and without the bootstrap node. The bastion knows which apply. */
export function serviceContent(
  { whole }: Admitted,
  wiring: pulumi.Output<Wiring>,
): { vars: pulumi.Inputs; files: pulumi.Output<Record<string, string>> } {
  const stages = Object.entries({ bootstrapping: whole, bootstrapped: withoutBootstrap(whole) });
  return {
    vars: {
      services: whole.services,
      haproxy_ports: whole.listeners.map(({ port }) => port),
      ignition_server_user: IGNITION_USER,
      firewall_admins: whole.services.firewall ? whole.adminCidrs : [],
    },
    files: wiring.apply((known) => {
      const files = stages.flatMap(([stage, plan]) =>
        Object.entries(renderServices(plan, known)).map(([name, text]): [string, string] => [`${stage}/${name}`, text]),
      );
      return Object.fromEntries(files);
    }),
  };
}
