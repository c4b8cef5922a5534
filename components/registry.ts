import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import * as tls from "@pulumi/tls";
import { MIRROR, resourceName } from "../model/names";
import { bastionOf, type Plan } from "../model/plan";
import { PORTS } from "../model/plan/ports";
import { ARCHITECTURES } from "../model/release";
import { PUSH_PORT, PUSH_USER, REGISTRY_SETTINGS, renderRegistry } from "../model/render/registry";
import type { Bastion, Mount } from "./bastion";
import { childOptions, type ChildOptions, type Transforms } from "./children";
import type { Cloud, CloudVolume } from "./clouds/cloud";
import { confirmGrowth } from "./confirm";
import type { RemoteStep } from "./remote-step";

export interface RegistryArgs {
  cloud: Cloud;
  plan: Plan;
  sizeGb: number;
  /** Its size after the last update. */
  lastGb?: number;
  /** Set once the volume holds the release of an installed cluster. */
  installed?: object;
  transform?: Transforms<"volume" | "attachment">;
}

/** The cluster takes the CA certificate at its install, and nothing would renew it there. */
const LIFETIME = { validityPeriodHours: 20 * 365 * 24 };

/** The registry on the bastion. Its volume, passwords and certificates outlive the bastion, and go with the cluster. */
export class Registry extends pulumi.ComponentResource {
  readonly volume: CloudVolume;
  /** With its port. */
  readonly host: string;
  /** The cluster holds this password, and it can only pull. */
  readonly password: pulumi.Output<string>;
  /** The way to push and delete, which the cluster never learns. */
  readonly push: { host: string; username: string; password: pulumi.Output<string> };
  readonly caCertificate: pulumi.Output<string>;
  private readonly files: Record<string, pulumi.Input<string>>;
  private readonly child: ChildOptions<"volume" | "attachment">;

  constructor(
    name: string,
    private readonly args: RegistryArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super("shiftyard:index:Registry", name, {}, opts);
    const { cloud, plan, sizeGb } = args;
    const { hostname } = bastionOf(plan);
    this.child = childOptions(this, args.transform);
    const spec = { zone: cloud.volumeZone(bastionOf(plan)), type: plan.defaultVolumeType, sizeGb };
    const made = cloud.volume(
      resourceName(plan, "mirror"),
      spec,
      this.child("volume", { ignoreChanges: cloud.createOnly.volume }),
    );
    this.volume = confirmGrowth("The registry's volume", made, { lastGb: args.lastGb, wantedGb: sizeGb }, cloud);
    const login = new random.RandomPassword(name, { length: 32, special: false }, { parent: this });
    const pushLogin = new random.RandomPassword(`${name}-push`, { length: 32, special: false }, { parent: this });
    const { caCertificate, certificate, key } = this.certify(name, hostname);
    this.host = `${hostname}:${PORTS.registry}`;
    this.password = login.result;
    this.caCertificate = caCertificate;
    this.push = { host: `${hostname}:${PUSH_PORT}`, username: PUSH_USER, password: pushLogin.result };
    this.files = {
      "authority.crt": caCertificate,
      "server.crt": certificate,
      "server.key": key,
      "pull.yml": renderRegistry("pull"),
      "pull.htpasswd": pulumi.interpolate`${MIRROR.user}:${login.bcryptHash}\n`,
      "push.yml": renderRegistry("push"),
      "push.htpasswd": pulumi.interpolate`${PUSH_USER}:${pushLogin.bcryptHash}\n`,
    };
    this.registerOutputs();
  }

  /** Mounts the volume on the bastion, and runs the server there. */
  serveFrom(bastion: Bastion, after: pulumi.Resource[]): RemoteStep {
    const { plan, sizeGb, installed } = this.args;
    const mount: Mount = {
      volume: this.volume,
      slot: 2,
      path: MIRROR.folder,
      sizeGb,
      history: installed ? "used" : "new",
    };
    const mounted = bastion.mount("mirror", mount, {}, this.child, this);
    const vars = {
      registry_settings: REGISTRY_SETTINGS,
      registry_volume: MIRROR.folder,
      registry_ports: [PORTS.registry, PUSH_PORT],
    };
    return bastion.run(
      "registry",
      {
        work: { playbook: "registry" },
        vars: { ...vars, registry_architecture: ARCHITECTURES[plan.architecture].go },
        files: pulumi.secret(this.files),
        after: [mounted, ...after],
        advice: "On the bastion, see: journalctl -u shiftyard-images",
      },
      this,
    );
  }

  /** The installer keeps only CAs in its trust bundle, and the bastion should hold no CA's key. */
  private certify(
    name: string,
    hostname: string,
  ): Record<"caCertificate" | "certificate" | "key", pulumi.Output<string>> {
    const opts = { parent: this };
    const newKey = (use: string): pulumi.Output<string> =>
      new tls.PrivateKey(`${name}-${use}`, { algorithm: "ECDSA", ecdsaCurve: "P256" }, opts).privateKeyPem;
    const caPrivateKeyPem = newKey("authority");
    const key = newKey("server");
    const caSettings = {
      isCaCertificate: true,
      allowedUses: ["cert_signing"],
      subject: { commonName: "shiftyard registry" },
    };
    const { certPem } = new tls.SelfSignedCert(
      name,
      { privateKeyPem: caPrivateKeyPem, ...caSettings, ...LIFETIME },
      opts,
    );
    const naming = { dnsNames: [hostname], subject: { commonName: hostname } };
    const { certRequestPem } = new tls.CertRequest(name, { privateKeyPem: key, ...naming }, opts);
    const signing = {
      certRequestPem,
      caPrivateKeyPem,
      caCertPem: certPem,
      allowedUses: ["digital_signature", "server_auth"],
    };
    return {
      caCertificate: certPem,
      key,
      certificate: new tls.LocallySignedCert(name, { ...signing, ...LIFETIME }, opts).certPem,
    };
  }
}
