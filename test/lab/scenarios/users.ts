// Users as the OAuth server leaves them after a login.
import { oc, ocCreate, ocGet } from "../support/machines";

const USER_API = "user.openshift.io/v1";
const KINDS = "users,identities,oauthaccesstokens,oauthauthorizetokens";

/** `providers` are those through which the user has logged in. */
export async function logIn(name, ...providers) {
  const identities = providers.map((provider) => `${provider}:${name}`);
  await ocCreate({ apiVersion: USER_API, kind: "User", metadata: { name }, identities });
  const { uid } = (await ocGet("user", name)).metadata;
  const items = [
    ...providers.map((providerName) => ({
      apiVersion: USER_API,
      kind: "Identity",
      metadata: { name: `${providerName}.${name}` },
      providerName,
      providerUserName: name,
      user: { name, uid },
    })),
    ...["OAuthAccessToken", "OAuthAuthorizeToken"].map((kind) => ({
      apiVersion: "oauth.openshift.io/v1",
      kind,
      metadata: { name },
      userName: name,
      userUID: uid,
    })),
  ];
  await ocCreate({ apiVersion: "v1", kind: "List", items });
}

/** All that the cluster has of its users, such as "user/ann". */
export async function userObjects() {
  const names = await oc(["get", KINDS, "--output=name"]);
  return names
    .replace(/\.\w+\.openshift\.io/g, "")
    .split("\n")
    .filter(Boolean)
    .sort();
}

/** What `logIn` makes. */
export function objectsOf(name, provider) {
  return [`identity/${provider}.${name}`, `oauthaccesstoken/${name}`, `oauthauthorizetoken/${name}`, `user/${name}`];
}
