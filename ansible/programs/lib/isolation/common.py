"""What the ways of isolating pods share."""

import json
import socket
from pathlib import Path
from typing import NamedTuple

from lib.oc import oc
from lib.step import Json
from lib.wait import NotYet

NAME = "shiftyard-private-ports"


class Server(NamedTuple):
    name: str
    addresses: list[str]
    ranges: list[Json]
    ports: list[int]


def resolved(server: Json) -> Server:
    addresses: set[str] = set()
    for host in server["hosts"]:
        try:
            addresses.update(str(found[4][0]) for found in socket.getaddrinfo(host, None, socket.AF_INET))
        except socket.gaierror as error:
            raise NotYet(f"{host}: {error.strerror}") from None
    return Server(server["name"], sorted(addresses), server["ranges"], server["ports"])


def send(verb: str, *objects: Json) -> None:
    Path("objects.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    oc(verb, "--filename=objects.json")


def apply(*objects: Json) -> None:
    send("apply", *objects)
