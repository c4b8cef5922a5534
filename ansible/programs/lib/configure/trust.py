"""The certificate authorities that the cluster trusts beside the public ones."""

from functools import partial

from lib.configure.merge import with_certificates, without_certificates
from lib.configure.objects import edit, send
from lib.oc import find, oc, oc_get
from lib.wait import until

PROXY = ("proxies.config.openshift.io", "cluster")
NAMESPACE = "openshift-config"
WHERE = f"--namespace={NAMESPACE}"
# The nodes trust this bundle. Operators and pods trust the one that the Proxy names, which is the same by default.
USER_BUNDLE = "user-ca-bundle"
KEY = "ca-bundle.crt"


def named_bundle() -> str:
    return until("the proxy", lambda: oc_get(*PROXY))["spec"].get("trustedCA", {}).get("name", "")


def name_bundle(name: str) -> bool:
    return edit(lambda proxy: proxy["spec"].update(trustedCA={"name": name}), *PROXY)


def extend_bundle(name: str, certificates: str) -> bool:
    """Returns whether that was a change."""
    config_map = find("configmap", name, WHERE) or {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": name, "namespace": NAMESPACE},
    }
    data = config_map.setdefault("data", {})
    had = data.get(KEY, "")
    data[KEY] = with_certificates(had, certificates)
    if data[KEY] == had:
        return False
    send("replace" if "uid" in config_map["metadata"] else "create", config_map)
    return True


def trust(certificates: str, on_nodes: bool, in_pods: bool) -> bool:
    """Returns whether the nodes get another bundle by that."""
    named = named_bundle()
    for_pods = named or USER_BUNDLE
    names = sorted({name for name, wanted in ((USER_BUNDLE, on_nodes), (for_pods, in_pods)) if wanted})
    changed = [until(f"the bundle {name}", partial(extend_bundle, name, certificates)) for name in names]
    if in_pods and not named:
        name_bundle(USER_BUNDLE)
    return any(changed)


def reduce_bundle(name: str, fingerprints: set[str]) -> bool:
    """Returns whether that was a change."""
    config_map = find("configmap", name, WHERE)
    had = (config_map or {}).get("data", {}).get(KEY, "")
    left = without_certificates(had, fingerprints)
    if not config_map or left == had:
        return False
    # The network operator rejects a Proxy that names an empty bundle.
    if not left and named_bundle() == name:
        name_bundle("")
    if not left and name == USER_BUNDLE and len(config_map["data"]) == 1:
        oc("delete", "configmap", name, WHERE, "--ignore-not-found")
    else:
        config_map["data"][KEY] = left
        send("replace", config_map)
    return True


def distrust(fingerprints: set[str]) -> bool:
    """Returns whether the nodes get another bundle by that."""
    names = sorted({USER_BUNDLE, named_bundle() or USER_BUNDLE})
    return any([until(f"the bundle {name}", partial(reduce_bundle, name, fingerprints)) for name in names])
