// The steps that put a release into the bastion's registry, or look for it in an existing mirror.
import * as pulumi from "@pulumi/pulumi";
import type { Bastion, Registry, RemoteStep } from "../components";
import { MIRROR } from "../model/names";
import { withLogin } from "../model/secrets";
import { ownImagesOf } from "../model/plan/images";
import type { Admitted } from "./admit";
import type { After } from "./release-steps";

/** What a node needs to pull the release. */
export interface Pulling {
  pullSecret: string;
  trustBundle?: string;
}

export function pullingOf(
  { plan: { trustBundle }, secrets: { pullSecret } }: Admitted,
  registry?: Registry,
): pulumi.Output<Pulling> {
  if (!registry) return pulumi.output({ pullSecret, trustBundle });
  return pulumi.all([registry.password, registry.authority]).apply(([password, authority]) => ({
    pullSecret: withLogin(pullSecret, registry.host, `${MIRROR.user}:${password}`),
    trustBundle: `${trustBundle ?? ""}${authority}`,
  }));
}

/** Each gives no step where there is no mirror, or no such work. */
export class MirrorSteps {
  constructor(
    private readonly admitted: Admitted,
    private readonly bastion: Bastion,
    private readonly pulling: pulumi.Output<Pulling>,
    private readonly registry?: Registry,
  ) {}

  /** The installer's own release, and the images that shiftyard runs. */
  forInstall(after: After): RemoteStep[] {
    const { plan, installed } = this.admitted;
    const images = Object.values(ownImagesOf(plan)).filter(Boolean);
    return installed ? [] : this.run("bootstrap-mirror", { images }, { active: true }, after);
  }

  /** Like the upgrade's own step, it does nothing once that is over. */
  forUpgrade(after: After): RemoteStep[] {
    const { plan, installed, upkeep } = this.admitted;
    const { version } = plan.release;
    if (!upkeep.last || version === installed?.version) return [];
    return this.run(
      "upgrade-mirror",
      { release: upkeep.next.releaseImage },
      { active: upkeep.last.version !== version },
      after,
    );
  }

  private run(step: string, vars: object, unhashedVars: object, after: After): RemoteStep[] {
    const { plan, secrets } = this.admitted;
    if (!plan.mirror) return [];
    const { volumeGb, ...mirror } = plan.mirror;
    const proxy = {
      HTTP_PROXY: secrets.proxy.http,
      HTTPS_PROXY: secrets.proxy.https,
      NO_PROXY: plan.noProxy.join(","),
    };
    const push = this.registry?.push;
    const logins = pulumi
      .all([this.pulling.pullSecret, push?.password])
      .apply(([pullSecret, password]) =>
        push ? withLogin(pullSecret, push.host, `${push.username}:${password}`) : pullSecret,
      );
    const made = this.bastion.run(step, {
      work: { program: "mirror" },
      vars: { ...vars, ...mirror, version: plan.release.version, folder: volumeGb ? MIRROR.folder : null },
      unhashedVars: { ...unhashedVars, signed: plan.release.product === "ocp", pushHost: push?.host },
      files: pulumi.secret({ "pull-secret": logins, "proxy.json": JSON.stringify(proxy) }),
      after,
      deadlineSeconds: plan.timeouts.install,
      silenceSeconds: plan.timeouts.step,
      advice: volumeGb
        ? "Run pulumi up to go on where it stopped. If the volume is full, raise mirror.sizeGb."
        : "Mirror that release, or correct the settings under mirror. Then run pulumi up again.",
    });
    return [made];
  }
}
