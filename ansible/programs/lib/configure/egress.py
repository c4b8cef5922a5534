"""Carries edits of proxy and trustBundle to the cluster. What administrators have set there stays until an edit."""

import sys

import yaml

from lib.configure.machine_pools import await_pools, read_pools
from lib.configure.merge import (
    CERTIFICATE,
    URLS,
    Record,
    edits_of,
    entries_of,
    fingerprint,
    first_record,
    has_proxy,
    merged_proxy,
    record_of,
)
from lib.configure.objects import edit
from lib.configure.trust import PROXY, distrust, trust
from lib.markers import recall, remember
from lib.oc import find, oc_get
from lib.step import Json
from lib.wait import NotYet, until, within

# The marker lists the settings of the last run that ended well, and then those of each run that has failed since.
MARKER = "egress"
ACCEPT_SECONDS = 600
CONFLICT = (
    "An administrator has changed the cluster's proxy, and the stack's is neither that nor the one of the install. "
    "The cluster keeps its own until proxy is next edited. To give it the stack's now, run: oc edit proxy cluster"
)


def read_installed() -> Record:
    config_map = until("the install's settings", lambda: find("configmap", "cluster-config-v1", "-nkube-system"))
    config = yaml.safe_load(config_map["data"]["install-config"]) if config_map else {}
    return record_of(config.get("proxy") or {}, config.get("additionalTrustBundle") or "")


def is_accepted() -> None:
    """The cluster reads the status, to which the network operator copies a valid spec. No message may quote a URL."""
    proxy = oc_get(*PROXY)
    spec = proxy["spec"]
    status = proxy.get("status", {})
    has_urls = all(spec.get(key, "") == status.get(key, "") for key in URLS)
    if not has_urls or (has_proxy(spec) and not set(entries_of(spec)) <= set(entries_of(status))):
        raise NotYet("the network operator has not taken it up. See: oc describe clusteroperator network")


class Egress:
    def __init__(self, wanted: Json) -> None:
        self.proxy: Json = wanted["proxy"]
        self.bundle: str = wanted["trustBundle"]
        self.is_for_pods: bool = wanted["trustInPods"]
        self.record = record_of(self.proxy, self.bundle)
        self.history: list[Record] = recall(MARKER, None) or self.start_history(wanted["ownNoProxy"])
        self.is_edited = self.history != [self.record]

    def start_history(self, own_entries: list[str]) -> list[Record]:
        actual = until("the proxy", lambda: oc_get(*PROXY))["spec"]
        record, is_conflict = first_record(read_installed(), actual, self.record, own_entries)
        remember(MARKER, [record])
        if is_conflict:
            sys.exit(CONFLICT)
        return [record]

    def apply(self) -> bool:
        """Adds the new authorities and sets the proxy. Returns whether the nodes get new settings by that."""
        if not self.is_edited:
            return False
        if self.record not in self.history:
            remember(MARKER, [*self.history, self.record])
        added, _ = edits_of("certificates", self.history, self.record)
        new = [pem for pem in CERTIFICATE.findall(self.bundle) if fingerprint(pem) in added]
        has_new_trust = bool(new) and trust("\n".join(new), on_nodes=True, in_pods=self.is_for_pods)
        has_new_proxy = edit(
            lambda proxy: proxy.update(spec=merged_proxy(proxy["spec"], self.history, self.proxy)), *PROXY
        )
        # Under the policy Proxyonly, the pods come to trust the bundle along with their first proxy.
        if has_new_proxy and self.bundle and self.is_for_pods and not all(map(has_proxy, self.history)):
            trust(self.bundle, on_nodes=False, in_pods=True)
        within(ACCEPT_SECONDS, "the cluster to accept its proxy", is_accepted)
        return has_new_trust or has_new_proxy

    def finish(self) -> None:
        """Old authorities go last, since until now a node may have used the old proxy, or a router its old chain."""
        if not self.is_edited:
            return
        _, removed = edits_of("certificates", self.history, self.record)
        pools = read_pools()
        if removed and distrust(removed):
            await_pools(pools, set(pools))
        remember(MARKER, [self.record])
