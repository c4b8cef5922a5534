"""Stands in for Designate: one zone, and address records in it."""

import uuid
from typing import Any

ZONE = {"id": "0a5f1d6e-0000-4000-8000-00000000d115", "name": "example.com.", "status": "ACTIVE"}
RECORD_SETS: dict[str, dict[str, Any]] = {}


def answer(method: str, parts: list[str], body: dict[str, Any]) -> tuple[int, dict[str, Any]]:
    """Returns the status and the answer for a path below /v2/zones."""
    match method, parts:
        case "GET", []:
            return 200, {"zones": [ZONE], "links": {}}
        case "POST", [zone, "recordsets"] if zone == ZONE["id"]:
            if not body["name"].endswith(f".{ZONE['name']}"):
                return 400, {"type": "invalid_recordset_location"}
            if any(other["name"] == body["name"] for other in RECORD_SETS.values()):
                return 409, {"type": "duplicate_recordset"}
            made = {**body, "id": str(uuid.uuid4()), "zone_id": zone, "status": "ACTIVE"}
            return 202, RECORD_SETS.setdefault(made["id"], made)
        case "GET", [_, "recordsets", found] if found in RECORD_SETS:
            return 200, RECORD_SETS[found]
        case "PUT", [_, "recordsets", found] if found in RECORD_SETS:
            RECORD_SETS[found].update(body)
            return 202, RECORD_SETS[found]
        case "DELETE", [_, "recordsets", found] if found in RECORD_SETS:
            return 202, RECORD_SETS.pop(found)
    return 404, {"type": "not_found"}


def zone() -> dict[str, Any]:
    records = [{"name": r["name"][:-1], "type": r["type"], "values": r["records"]} for r in RECORD_SETS.values()]
    return {"name": ZONE["name"][:-1], "networks": [], "records": records}
