"""The administrator's client certificate, and the ConfigMap whose CAs the API servers accept it from."""

import json
import re
import time
from pathlib import Path

from lib.configure.merge import fingerprint, with_certificates
from lib.configure.objects import edit
from lib.oc import oc, oc_get
from lib.rotation.files import put_whole
from lib.step import Json, install_dir, say
from lib.wait import NotYet, until

# The marker has the present `authority`, the `earlier` logins, and once those are revoked the `passwordHash`.
MARKER = "rotated-admin"
CLIENT_CA = ("configmap", "admin-kubeconfig-client-ca", "--namespace=openshift-config")
BUNDLE = "ca-bundle.crt"
# It names the CA for which all others were removed. One that an administrator adds later stays until the next rotation.
ROTATED_TO = "shiftyard/rotated-to"
FIELDS = ("client-certificate-data", "client-key-data")
REFUSAL = re.compile("Unauthorized|must be logged in|system:anonymous")
# Each API server reloads its CAs by itself, and the load balancer chooses one for each call.
CALLS_IN_A_ROW = 10

# The values of FIELDS.
Login = dict[str, str]


def kubeconfig_file() -> Path:
    return install_dir() / "auth/kubeconfig"


def present_login() -> Login:
    text = kubeconfig_file().read_text()
    return {field: re.findall(rf"{field}: (\S+)", text)[0] for field in FIELDS}


def kubeconfig_with(login: Login) -> str:
    return re.sub(
        rf"({'|'.join(FIELDS)}): \S+", lambda found: f"{found[1]}: {login[found[1]]}", kubeconfig_file().read_text()
    )


def option_for(login: Login) -> str:
    """Returns the option that makes oc log in so. The file is in the step's folder, and so in memory."""
    put_whole(Path("other.kubeconfig"), kubeconfig_with(login))
    return "--kubeconfig=other.kubeconfig"


def is_accepted(login: Login) -> bool:
    """An API that does not answer has not refused it."""
    try:
        oc("get", "--raw=/api/v1/namespaces/kube-system", option_for(login))
    except NotYet as reason:
        if REFUSAL.search(str(reason)):
            return False
        raise
    return True


def await_answer(goal: str, login: Login, wanted: bool) -> None:
    def attempt() -> None:
        for _ in range(CALLS_IN_A_ROW):
            if is_accepted(login) != wanted:
                raise NotYet(f"an API server still {'refuses' if wanted else 'accepts'} it")
            time.sleep(1)

    until(goal, attempt)


def admit(authority: str, login: Login, earlier: list[Login]) -> None:
    """Adds the CA of `login` beside the others, with whichever login the cluster takes, and waits until it works."""

    def attempt() -> None:
        working = next((one for one in [login, *earlier] if is_accepted(one)), None)
        if not working:
            raise NotYet("the API refuses every certificate that this stack has had")
        option = option_for(working)
        config_map = oc_get(*CLIENT_CA, option)
        had = config_map["data"][BUNDLE]
        config_map["data"][BUNDLE] = with_certificates(had, authority)
        if config_map["data"][BUNDLE] != had:
            Path("object.json").write_text(json.dumps(config_map))
            oc("replace", "--filename=object.json", option)

    until("the cluster to take the new CA", attempt)
    await_answer("the new kubeconfig to work", login, True)


def revoke_all_but(authority: str, earlier: list[Login]) -> None:
    """Every other CA goes, as `oc config new-admin-kubeconfig` lets any administrator add one that lasts ten years."""

    def change(config_map: Json) -> None:
        annotations = config_map["metadata"].setdefault("annotations", {})
        if annotations.get(ROTATED_TO) != fingerprint(authority):
            annotations[ROTATED_TO] = fingerprint(authority)
            config_map["data"][BUNDLE] = authority

    edit(change, *CLIENT_CA)
    # One bundle has held all that still worked, so they go together.
    if earlier:
        say("Revoking the old kubeconfig")
        await_answer("the old kubeconfig to be refused", earlier[0], False)
