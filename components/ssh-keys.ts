import * as pulumi from "@pulumi/pulumi";
import * as tls from "@pulumi/tls";

export interface KeyPair {
  privateKey: pulumi.Output<string>;
  publicKey: pulumi.Output<string>;
}

/** A stack's own keys. They live in its state, so any checkout, user or CI job can reach the bastion. */
export class SshKeys extends pulumi.ComponentResource {
  /** Lets shiftyard into the bastion and the nodes. */
  readonly deploy: KeyPair;
  /** The bastion's identity, known before its first boot. */
  readonly host: KeyPair;

  constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:SshKeys", name, {}, opts);
    this.deploy = this.generate(`${name}-deploy`);
    this.host = this.generate(`${name}-host`);
    this.registerOutputs();
  }

  private generate(name: string): KeyPair {
    // Unlike Ed25519, this also works on a host in FIPS mode.
    const key = new tls.PrivateKey(name, { algorithm: "ECDSA", ecdsaCurve: "P256" }, { parent: this });
    return {
      privateKey: pulumi.secret(key.privateKeyOpenssh),
      publicKey: key.publicKeyOpenssh.apply((line) => line.trim()),
    };
  }
}
