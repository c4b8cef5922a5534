import { join } from "node:path";
import { part, type Part, type Step } from "./part";

export const TERRAFORM_PROVIDERS = { aws: "6.46.0", random: "3.9.0", tls: "4.3.0" };

export function createEnvironment(step: Step, folder: string, packages: string[]): Promise<unknown> {
  return step([
    "micromamba",
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    folder,
    "--override-channels",
    "--channel",
    "conda-forge",
    ...packages,
  ]);
}

function environment(name: string, packages: string[], pythonPackages: string[] = []): Part {
  return part(name, [packages, pythonPackages], async (folder, step) => {
    await createEnvironment(step, folder, packages);
    if (pythonPackages.length === 0) return;
    await step([join(folder, "bin/python"), "-m", "pip", "install", "--quiet", "--no-compile", ...pythonPackages]);
  });
}

export const programs = environment("programs", [
  "pulumi-core=3.125.0",
  "kubernetes-server=1.34.3",
  "etcd=3.4.16",
  "openshift-cli=4.20.2",
  ...Object.entries(TERRAFORM_PROVIDERS).map(([name, version]) => `terraform-provider-${name}=${version}`),
]);

export const moto = environment(
  "moto",
  ["python=3.12", "pip"],
  ["moto[ec2,route53]==5.2.7", "flask==3.1.*", "flask-cors==6.*"],
);

export const GOOGLE_PROVIDER = "7.33.0";

/** The provider, and Google's client for the discovery documents that it carries. */
export const google = environment(
  "google",
  [`terraform-provider-google=${GOOGLE_PROVIDER}`, "python=3.12", "pip"],
  ["--no-deps", "google-api-python-client==2.204.1"],
);

/** For the benchmark alone. */
export const opentofu = environment("opentofu", ["opentofu=1.11.5"]);

export const linters = environment(
  "linters",
  ["python=3.12", "pip", "actionlint=1.7.12", "shellcheck=0.11.0"],
  ["ansible-lint==26.11.0", "ruff==0.14.*"],
);

/** mypy reads the types of the libraries that the programs import, so those are here too. */
export const mypy = environment("mypy", [
  "python=3.12",
  "mypy=1.19.1",
  "cryptography=46.0.5",
  "types-pyyaml=6.0.12.20260815",
]);
