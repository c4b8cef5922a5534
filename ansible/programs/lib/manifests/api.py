"""Reads, applies and deletes objects of any kind. Their content goes to oc in a file that is in memory."""

import json
import re
from pathlib import Path
from typing import Optional, TypedDict

from lib.oc import conditions_of, oc, oc_get
from lib.step import Json
from lib.wait import NotYet

FIELD_MANAGER = "shiftyard-manifests"
REFUSED = re.compile(
    r"is invalid|failed to create typed patch|denied (the )?request"
    r"|\((Invalid|BadRequest|MethodNotAllowed|RequestEntityTooLarge)\)"
)
# These parts of a complaint quote no value.
HARMLESS = re.compile(
    r"[\w.\[\]-]+: (?:Invalid value|Required value|Unsupported value|Forbidden|Too long|field not declared in schema)"
    r'|field is immutable|namespaces "[a-z0-9-]+" not found|webhook "[\w.-]+"|(?<=^Error from server \()\w+'
)


class Reference(TypedDict):
    """It names no version, since a later release may not serve the one that was applied."""

    group: str
    kind: str
    namespace: str
    name: str


class UnknownKind(NotYet):
    """The cluster does not serve that kind."""


class Refused(NotYet):
    """The cluster finds fault with the object itself."""


def reference_to(thing: Json) -> Reference:
    return {
        "group": thing["apiVersion"].rpartition("/")[0],
        "kind": thing["kind"],
        "namespace": thing["metadata"].get("namespace") or "default",
        "name": thing["metadata"]["name"],
    }


def arguments_for(reference: Reference) -> list[str]:
    """oc ignores the namespace for a kind that has none."""
    kind = f"{reference['kind']}.{reference['group'] or 'v1.'}"
    return [f"--namespace={reference['namespace']}", "--ignore-not-found", "--", kind, reference["name"]]


def read(reference: Reference) -> Optional[Json]:
    try:
        text = oc("get", "--output=json", "--show-managed-fields", *arguments_for(reference))
    except NotYet as reason:
        if "doesn't have a resource type" not in str(reason):
            raise
        raise UnknownKind(
            f"the cluster has no kind {reference['kind']} in {reference['group'] or 'v1'}. "
            "Check its spelling, and that the CRD or the Subscription which brings it comes earlier"
        ) from None
    return json.loads(text) if text.strip() else None


def read_if_served(reference: Reference) -> Optional[Json]:
    """An object has gone with its kind, unless that kind's API server is only down."""
    try:
        return read(reference)
    except UnknownKind:
        for service in oc_get("apiservices")["items"]:
            is_available = conditions_of(service).get("Available", {}).get("status") == "True"
            if service["spec"].get("group") == reference["group"] and not is_available:
                raise NotYet(f"the API {service['metadata']['name']} is not available") from None
        # That server may have come back between the two looks.
        try:
            return read(reference)
        except UnknownKind:
            return None


def holds_secret(value: object) -> bool:
    """A Template or a policy can have one inside."""
    if isinstance(value, dict):
        return value.get("kind") == "Secret" or holds_secret(list(value.values()))
    return isinstance(value, list) and any(map(holds_secret, value))


def apply(thing: Json) -> str:
    """Returns the object's UID. The manifest wins over whoever else has set one of its fields."""
    Path("object.json").write_text(json.dumps(thing))
    options = ["--server-side", "--force-conflicts", f"--field-manager={FIELD_MANAGER}", "--validate=strict"]
    try:
        return oc("apply", *options, "--filename=object.json", "--output=jsonpath={.metadata.uid}")
    except NotYet as reason:
        complaint = shown = str(reason)
        if holds_secret(thing):
            shown = "; ".join([*HARMLESS.findall(complaint), "the full message is withheld, as it may quote a Secret"])
        raise (Refused if REFUSED.search(complaint) else NotYet)(shown) from None


def delete(reference: Reference) -> None:
    oc("delete", "--wait=false", *arguments_for(reference))
