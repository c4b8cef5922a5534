"""Names the identity providers and the certificates in the cluster's own settings."""

import base64
import os
import re
import socket
import ssl
import sys
from functools import partial
from typing import Optional

from lib.configure.merge import CERTIFICATE, with_certificates
from lib.configure.objects import edit
from lib.configure.trust import trust
from lib.step import Json, install_dir
from lib.wait import NotYet, within

OURS = "shiftyard-"
ROLLOUT_SECONDS = 30 * 60
PORTS = {"api": 6443, "ingress": 443}


def is_ours(provider: Json) -> bool:
    secret = provider.get("htpasswd", {}).get("fileData") or provider.get("openID", {}).get("clientSecret") or {}
    return secret.get("name", "").startswith(OURS)


def set_providers(providers: list[Json]) -> bool:
    def change(oauth: Json) -> None:
        had = oauth["spec"].get("identityProviders", [])
        others = [provider for provider in had if not is_ours(provider)]
        for name in {provider["name"] for provider in others} & {provider["name"] for provider in providers}:
            sys.exit(f"The cluster has an identity provider {name} of its own. Remove it with: oc edit oauth cluster")
        if had != providers + others:
            oauth["spec"]["identityProviders"] = providers + others

    return edit(change, "oauths.config.openshift.io", "cluster")


def trust_in_kubeconfig(certificates: str) -> None:
    """It runs before the API shows them, because every later step logs in with this file. The old authorities stay."""
    path = install_dir() / "auth/kubeconfig"

    def extend(found: re.Match[str]) -> str:
        bundle = with_certificates(base64.b64decode(found[0]).decode(), certificates)
        return base64.b64encode(bundle.encode()).decode()

    new = path.with_suffix(".new")
    with open(os.open(new, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(re.sub(r"(?<=certificate-authority-data: )\S+", extend, path.read_text()))
        file.flush()
        os.fsync(file.fileno())
    new.replace(path)


def set_api_certificate(wanted: Optional[Json]) -> None:
    def change(server: Json) -> None:
        had = server["spec"].get("servingCerts", {}).get("namedCertificates", [])
        named = [entry for entry in had if not entry["servingCertificate"]["name"].startswith(OURS)]
        if wanted:
            named.insert(0, {"names": [wanted["host"]], "servingCertificate": {"name": wanted["secret"]}})
        if named != had:
            server["spec"].setdefault("servingCerts", {})["namedCertificates"] = named

    if wanted:
        trust_in_kubeconfig(wanted["chain"] + wanted["anchor"])
    edit(change, "apiservers.config.openshift.io", "cluster")


def set_ingress_certificate(wanted: Optional[Json]) -> None:
    def change(controller: Json) -> None:
        if wanted:
            controller["spec"]["defaultCertificate"] = {"name": wanted["secret"]}
        elif controller["spec"].get("defaultCertificate", {}).get("name", "").startswith(OURS):
            del controller["spec"]["defaultCertificate"]

    # The console and the OAuth server call each other through the routers.
    if wanted and wanted["anchor"]:
        trust(wanted["anchor"], on_nodes=False, in_pods=True)
    edit(change, "ingresscontrollers.operator.openshift.io", "default", "--namespace=openshift-ingress-operator")


def apply(providers: list[Json], certificates: Json) -> bool:
    """Returns whether the list of providers has changed."""
    has_new_providers = set_providers(providers)
    set_api_certificate(certificates.get("api"))
    set_ingress_certificate(certificates.get("ingress"))
    return has_new_providers


def shows(host: str, port: int, chain: str) -> None:
    context = ssl.create_default_context()
    # The certificate is only compared with the wanted one, so it need not be trusted.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    try:
        with context.wrap_socket(socket.create_connection((host, port), timeout=10), server_hostname=host) as tls:
            shown = tls.getpeercert(binary_form=True)
    except OSError as error:
        raise NotYet(f"{host}: {error}") from None
    if shown != ssl.PEM_cert_to_DER_cert(CERTIFICATE.findall(chain)[0]):
        raise NotYet(f"{host} shows another")


def await_certificates(certificates: Json) -> None:
    for use, wanted in certificates.items():
        within(ROLLOUT_SECONDS, f"the {use} certificate", partial(shows, wanted["host"], PORTS[use], wanted["chain"]))
