// The project's service accounts, as IAM reads them.
import { ApiError } from "./errors";
import { PROJECT } from "./store";

export const SERVICE_ACCOUNTS = ["nodes", "training"].map((name) => `${name}@${PROJECT}.iam.gserviceaccount.com`);

/** Returns nothing for a path that is not a service account's. */
export function serviceAccountAt(pathname: string): object | undefined {
  const [, project, email] =
    /^\/iam\/.*projects\/(.+)\/serviceAccounts\/(.+)$/.exec(decodeURIComponent(pathname)) ?? [];
  if (email === undefined) return undefined;
  if (SERVICE_ACCOUNTS.includes(email) && [PROJECT, "-"].includes(project ?? "")) {
    const uniqueId = `10000000000000000000${SERVICE_ACCOUNTS.indexOf(email)}`;
    return { name: `projects/${PROJECT}/serviceAccounts/${email}`, projectId: PROJECT, uniqueId, email };
  }
  if (project === PROJECT) throw new ApiError(404, "notFound", "Unknown service account");
  throw new ApiError(
    403,
    "forbidden",
    "Permission 'iam.serviceAccounts.get' denied on resource (or it may not exist).",
  );
}
