"""What the ways of isolating pods share."""

import json
import socket
from pathlib import Path
from typing import NamedTuple, Optional

from steplib import NotYet, oc

NAME = "shiftyard-private-ports"


class Server(NamedTuple):
    name: str
    addresses: list[str]
    ranges: list[dict]
    ports: list[int]


def resolved(server: dict) -> Server:
    addresses = set()
    for host in server["hosts"]:
        try:
            addresses.update(found[4][0] for found in socket.getaddrinfo(host, None, socket.AF_INET))
        except socket.gaierror as error:
            raise NotYet(f"{host}: {error.strerror}") from None
    return Server(server["name"], sorted(addresses), server["ranges"], server["ports"])


def find(*what: str) -> Optional[dict]:
    text = oc("get", *what, "--ignore-not-found", "--output=json")
    return json.loads(text) if text.strip() else None


def send(verb: str, *objects: dict) -> None:
    Path("objects.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    oc(verb, "--filename=objects.json")


def apply(*objects: dict) -> None:
    send("apply", *objects)
