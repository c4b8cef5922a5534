import { GCP_ENVIRONMENT } from "../../../lab/gcp";
import { PROJECT } from "../../../lab/gcp/store";
import { CLOUD_ENDPOINT } from "../../../lab/places";

/** Calls the lab's GCP as another user of the project would. */
export async function google(api, path, body, project = PROJECT) {
  const response = await fetch(`${CLOUD_ENDPOINT}/${api}/v1/projects/${project}/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${GCP_ENVIRONMENT.GOOGLE_OAUTH_ACCESS_TOKEN}` },
    body: body && JSON.stringify(body),
  });
  if (response.status === 429) return google(api, path, body, project);
  const answer = await response.json();
  if (!response.ok) throw new Error(`${response.status} ${answer.error.message}`);
  return answer;
}

export const compute = (...args) => google("compute", ...args);
