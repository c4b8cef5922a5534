"""The password of kubeadmin."""

import base64

from lib.configure.kubeadmin import SECRET
from lib.configure.objects import edit
from lib.configure.users import TOKENS, delete_all
from lib.oc import find, oc_get
from lib.step import Json
from lib.wait import until

USER = "kube:admin"


def end_sessions() -> None:
    # A cluster that has given up its OAuth server for an external one has no tokens.
    if find("apiservice", "v1.oauth.openshift.io"):
        delete_all([token for token in oc_get(TOKENS)["items"] if token.get("userName") == USER])


def set_password(password_hash: str) -> bool:
    """Returns whether the cluster has kubeadmin. It edits the Secret, as OpenShift ignores a new one."""
    if until("kubeadmin's Secret", lambda: find(*SECRET)) is None:
        return False

    def change(secret: Json) -> None:
        secret.setdefault("data", {})["kubeadmin"] = base64.b64encode(password_hash.encode()).decode()

    # A token names the Secret's version, so the edit alone has made it void if the step is killed before it is deleted.
    if edit(change, *SECRET):
        until("the sessions of kubeadmin to end", end_sessions)
    return True
