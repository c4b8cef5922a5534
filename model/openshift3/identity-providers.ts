// The identity providers of 3.11, as openshift-ansible reads them.

export const HTPASSWD = "HTPasswdPasswordIdentityProvider";
export const LDAP = "LDAPPasswordIdentityProvider";
export const OPENID = "OpenIDIdentityProvider";

/** The playbooks also take each key in snake case, such as client_id for clientID. */
export interface ProviderKind {
  required: string[];
  /** They refuse any other key. Without this list they take all. */
  optional?: string[];
  /** Whether they refuse `challenge`. */
  browserOnly?: true;
  /** The variable with the text of its CA's certificate. With `_file` at its end, it names a file. */
  ca?: string;
}

const CLIENT = ["clientID", "clientSecret"];
const TLS_FILES = ["ca", "certFile", "keyFile"];

export const COMMON_KEYS = ["name", "kind", "login", "challenge", "mappingMethod"];

export const PROVIDER_KINDS: Record<string, ProviderKind> = {
  AllowAllPasswordIdentityProvider: { required: [], optional: [] },
  BasicAuthPasswordIdentityProvider: { required: ["url"], optional: TLS_FILES },
  DenyAllPasswordIdentityProvider: { required: [], optional: [] },
  GitHubIdentityProvider: {
    required: CLIENT,
    optional: ["organizations", "teams", "hostname", "ca"],
    browserOnly: true,
    ca: "openshift_master_github_ca",
  },
  GitLabIdentityProvider: { required: ["url", ...CLIENT] },
  GoogleIdentityProvider: { required: CLIENT, optional: ["hostedDomain"], browserOnly: true },
  [HTPASSWD]: { required: [], optional: [] },
  KeystonePasswordIdentityProvider: { required: ["url", "domainName"], optional: TLS_FILES },
  [LDAP]: {
    required: ["url", "attributes"],
    optional: ["insecure", "bindDN", "bindPassword", "ca"],
    ca: "openshift_master_ldap_ca",
  },
  [OPENID]: {
    required: [...CLIENT, "claims", "urls"],
    optional: ["extraScopes", "extraAuthorizeParameters", "ca"],
    ca: "openshift_master_openid_ca",
  },
  RequestHeaderIdentityProvider: {
    required: ["headers"],
    optional: [
      "challengeURL",
      "loginURL",
      "clientCA",
      "clientCommonNames",
      "emailHeaders",
      "nameHeaders",
      "preferredUsernameHeaders",
    ],
    ca: "openshift_master_request_header_ca",
  },
};

/** Earlier releases took the path of the htpasswd file in one of these. */
export const HTPASSWD_PATH_KEYS = ["file", "filename", "fileName", "file_name"];

export function snakeCase(key: string): string {
  return key.replace(/[A-Z]+/g, (capitals) => `_${capitals.toLowerCase()}`);
}
