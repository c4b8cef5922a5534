// Looks up what the plan refers to, so that what the stack file cannot show is also refused before any resource.
import { machinesOf, type Plan } from "../../../model/plan";
import { refuseAny } from "../../refusal";
import type { Api } from "./api";
import { Checker } from "./checker";
import { uploadName } from "./image";
import { findImages, takeInventory } from "./inventory";
import type { Lookups } from "./lookups";
import { takenAddresses } from "./machine-sets";
import { quotaProblems, rangeProblems } from "./quota";
import { catalogueProblems } from "./sdk";
import { serverProblems } from "./server-states";
import { chooseServiceProvider } from "./service-balancers";

export async function lookUp(api: Api, plan: Plan): Promise<Lookups> {
  const [inventory, uploads] = await Promise.all([takeInventory(api, plan), findImages(api, uploadName(plan))]);
  const checker = new Checker(api, plan, inventory);
  const { toMake, installs } = checker;
  const services = chooseServiceProvider(api, plan, inventory);
  const [resolved, ofServers, ofQuotas, ofRanges] = await Promise.all([
    checker.resolve(),
    serverProblems(api, plan, inventory),
    quotaProblems(api, plan, inventory, toMake),
    rangeProblems(api, plan, inventory),
  ]);
  refuseAny([
    ...catalogueProblems(api),
    ...ofServers,
    ...checker.problems,
    ...(await takenAddresses(api, plan, resolved.existingSubnet, toMake)),
    ...(installs ? services.warnings : []),
    ...ofQuotas,
    ...ofRanges,
  ]);
  // Until a node has booted from it, an upload may be one that an interrupted update left out of the state.
  const uploaded = uploads.length > 0 && machinesOf(plan, "master").some((master) => !toMake.includes(master));
  return { ...inventory, ...resolved, api, uploaded, serviceProvider: services.name };
}
