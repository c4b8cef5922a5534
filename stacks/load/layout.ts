// Plans OpenShift 4 around the places that its subnets and machines already have.
import { isDeepStrictEqual } from "node:util";
import { refuseAny } from "../../components";
import { findZones } from "../../components/clouds";
import { profileOf } from "../../model/clouds";
import type { Config } from "../../model/config/schema";
import { planCluster, type Plan } from "../../model/plan";
import type { History, Layout } from "../../model/plan/layout";
import { HAS_LAYOUT, layoutOfFormat1 } from "../../model/state/first-layout";
import { abandonedGrowth, keepsLayout } from "../../model/state/growth";
import { nextLayout, placementProblems, unknownZones } from "../../model/state/layout";
import type { Known } from "../state/store";
import { inspect, type Inspected } from "./common";
import type { Request } from "./types";

/** Also returns the layout that this update is to leave. */
export async function inspectWithLayout(request: Request): Promise<Inspected<Plan> & { layout: Layout }> {
  const { config, store } = request;
  const zones = await zonesOf(request, store.presumed);
  const presumed = historyOf(config, store.presumed, zones, store.presumed.state !== undefined);
  const plan = planCluster(config, presumed);

  let history = presumed;
  const inspected = await inspect(request, plan, (known, identity) => {
    history = historyOf(config, known, zones, identity.layout !== HAS_LAYOUT.layout);
    return isDeepStrictEqual(history, presumed) ? plan : planCluster(config, history);
  });

  const { cloud, known } = inspected;
  const layout = nextLayout(history.layout, inspected.plan, cloud.zones);
  const begun = known.layout;
  const done = known.state?.layout;
  const abandons = begun && done && history.layout === done && !keepsLayout(begun, config, zones);
  const problems = [
    ...inspected.problems,
    ...(abandons ? abandonedGrowth(begun, done, layout) : []),
    ...placementProblems(config, inspected.plan, cloud.zones),
  ];
  return { ...inspected, layout, problems };
}

/** The zones that the network is built on. The cloud is asked only if neither the settings nor the state tell. */
async function zonesOf({ config, scope }: Request, { layout }: Known): Promise<string[]> {
  const profile = profileOf(config);
  const count = profile.zoneCount?.(config);
  if (count === undefined) return [];
  const isSame = layout?.zones.length === count && layout.existingNetwork === profile.existingNetwork(config);
  const zones = config.zones ?? (isSame ? layout.zones : await findZones(config, scope.opts));
  refuseAny([...unknownZones(config, zones)], scope.opts.parent);
  return zones;
}

/** `mayBeOld` tells that a release which remembered no layout may have begun this cluster. */
function historyOf(config: Config, known: Known, zones: string[], mayBeOld: boolean): History {
  const { state, dataVolumes } = known;
  const remembered = [known.layout, state?.layout].find((one) => one && keepsLayout(one, config, zones));
  return {
    zones,
    layout: remembered ?? (mayBeOld && !known.layout ? layoutOfFormat1(config, state, zones) : undefined),
    machines: state?.machines.map(({ name }) => name),
    volumeZones: Object.fromEntries(dataVolumes.map(({ machine, zone }) => [machine, zone])),
  };
}
