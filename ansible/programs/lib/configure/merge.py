"""Works out how an edit of proxy or trustBundle changes the cluster's own settings. What was not edited stays."""

import hashlib
import re
from collections.abc import Mapping
from typing import Literal, TypedDict

from lib.step import Json

URLS: tuple[Literal["httpProxy", "httpsProxy"], ...] = ("httpProxy", "httpsProxy")
CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)


class Record(TypedDict):
    """Settings that the cluster was given. The URLs may hold a password, so only their digests are kept."""

    httpProxy: str
    httpsProxy: str
    noProxy: list[str]
    certificates: list[str]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest() if text else ""


def fingerprint(pem: str) -> str:
    """The installer writes each certificate anew, so the line breaks mean nothing."""
    return digest("".join(pem.split()))


def entries_of(proxy: Json) -> list[str]:
    return [entry.strip() for entry in proxy.get("noProxy", "").split(",") if entry.strip()]


def has_proxy(proxy: Mapping[str, object]) -> bool:
    return any(proxy.get(key) for key in URLS)


def record_of(proxy: Json, bundle: str) -> Record:
    return {
        "httpProxy": digest(proxy.get("httpProxy", "")),
        "httpsProxy": digest(proxy.get("httpsProxy", "")),
        "noProxy": sorted(set(entries_of(proxy))),
        "certificates": sorted({fingerprint(pem) for pem in CERTIFICATE.findall(bundle)}),
    }


def edits_of(
    key: Literal["noProxy", "certificates"], history: list[Record], wanted: Record
) -> tuple[set[str], set[str]]:
    """Returns what was added to a list and what was removed. After failed runs the cluster may have any record."""
    had = [set(record[key]) for record in history]
    in_all = set.intersection(*had)
    in_any = set.union(*had)
    return set(wanted[key]) - in_all, in_any - set(wanted[key])


def first_record(installed: Record, actual: Json, wanted: Record, own_entries: list[str]) -> tuple[Record, bool]:
    """Returns the record of a cluster that has none, and whether an edit has to give way to an administrator's."""
    now = record_of(actual, "")
    if any(len({installed[key], now[key], wanted[key]}) == 3 for key in URLS):
        return {**wanted, "certificates": installed["certificates"]}, True
    if has_proxy(now) and has_proxy(wanted) and not has_proxy(installed):
        # An administrator has set this proxy up, and it works without the entries that shiftyard adds by itself.
        if all(now[key] == wanted[key] for key in URLS if wanted[key]):
            return {**installed, "noProxy": [entry for entry in wanted["noProxy"] if entry not in own_entries]}, False
    return installed, False


def merged_proxy(actual: Json, history: list[Record], wanted: Json) -> Json:
    """Returns the Proxy's spec with the edits in it."""
    record = record_of(wanted, "")
    urls = [key for key in URLS if any(earlier[key] != record[key] for earlier in history)]
    added, removed = edits_of("noProxy", history, record)
    if not (urls or added or removed):
        return actual
    spec = {key: value for key, value in actual.items() if key not in (*URLS, "noProxy")}
    # The network operator rejects exceptions without a proxy, so a proxy comes and goes as a whole.
    if not has_proxy(wanted) or not has_proxy(actual):
        return {**spec, **wanted} if has_proxy(wanted) or has_proxy(actual) else actual
    spec.update({key: url for key in URLS if (url := (wanted if key in urls else actual).get(key))})
    if not has_proxy(spec):
        return {**spec, **wanted}
    entries = [entry for entry in entries_of(actual) if entry not in removed]
    entries += [entry for entry in entries_of(wanted) if entry in added and entry not in entries]
    if entries == entries_of(actual):
        return {**spec, "noProxy": actual["noProxy"]} if "noProxy" in actual else spec
    return {**spec, "noProxy": "*" if "*" in entries else ",".join(entries)}


def with_certificates(bundle: str, more: str) -> str:
    had = {fingerprint(pem) for pem in CERTIFICATE.findall(bundle)}
    new = {fingerprint(pem): pem for pem in CERTIFICATE.findall(more) if fingerprint(pem) not in had}
    return "\n".join([bundle.strip(), *new.values(), ""]).lstrip() if new else bundle


def without_certificates(bundle: str, fingerprints: set[str]) -> str:
    """Comments between the certificates stay, unless no certificate does."""
    left = bundle
    for pem in CERTIFICATE.findall(bundle):
        if fingerprint(pem) in fingerprints:
            left = left.replace(f"{pem}\n", "").replace(pem, "")
    return left if CERTIFICATE.search(left) else ""
