"""Removes the installer's user, once the OAuth server runs with the providers of the other administrators."""

import sys
from functools import partial
from typing import Optional

from lib.configure.users import SERVER
from lib.oc import conditions_of, find, oc, oc_get
from lib.step import Json, install_dir
from lib.wait import NotYet, until, within

SECRET = ("secret", "kubeadmin", "--namespace=kube-system")
PROVIDERS_SECONDS = 10 * 60


def are_served(providers: list[Json]) -> None:
    """The operator keeps the old pods while it cannot use a provider, as when an issuer does not answer."""
    operator = oc_get("authentications.operator.openshift.io", "cluster")
    fault = conditions_of(operator).get("OAuthServerConfigObservationDegraded", {})
    if fault.get("status") == "True":
        raise NotYet(fault.get("message", "the authentication operator cannot use them"))
    observed = (operator["spec"].get("observedConfig") or {}).get("oauthServer", {}).get("oauthConfig", {})
    names = [provider["name"] for provider in observed.get("identityProviders", [])]
    server = oc_get(*SERVER)
    volumes = [volume["name"] for volume in server["spec"]["template"]["spec"].get("volumes", [])]
    for provider in providers:
        if provider["name"] not in names:
            raise NotYet(f"the authentication operator has not taken {provider['name']} up")
        secret = "file-data" if "htpasswd" in provider else "client-secret"
        if f"v4-0-config-user-idp-{names.index(provider['name'])}-{secret}" not in volumes:
            raise NotYet(f"the OAuth server does not have {provider['name']}")
    status = server.get("status", {})
    counts = {status.get(key, 0) for key in ("replicas", "updatedReplicas", "availableReplicas")}
    if status.get("observedGeneration") != server["metadata"]["generation"] or len(counts) > 1 or counts == {0}:
        raise NotYet("not all of the OAuth server's pods are new and ready")


def follow(is_wanted: Optional[bool], providers: list[Json]) -> None:
    exists = until("kubeadmin's Secret", lambda: find(*SECRET)) is not None
    if exists and is_wanted is False:
        goal = "the other logins to work, without which kubeadmin stays"
        within(PROVIDERS_SECONDS, goal, partial(are_served, providers))
        until("kubeadmin to go", lambda: oc("delete", *SECRET, "--ignore-not-found"))
        exists = False
    if exists:
        return
    # The step credentials hands on what this file has. The installer needs it to exist.
    (install_dir() / "auth/kubeadmin-password").write_text("")
    if is_wanted:
        sys.exit("kubeadmin has been removed, and OpenShift cannot bring it back. Set login.kubeadmin to false.")
