"""Asks the cluster through a load balancer, as a client would."""

import http.client
import socket
import ssl
from contextlib import closing
from typing import Optional

from lib.wait import NotYet

ANSWER_SECONDS = 10
PLAIN_PORT = 80


def addresses_of(host: str) -> list[str]:
    try:
        return sorted(socket.gethostbyname_ex(host)[2])
    except OSError:
        raise NotYet(f"{host} does not resolve") from None


def status_of(address: str, port: int, path: str) -> int:
    # The request carries nothing, and the certificates are for the cluster's names, which do not lead here yet.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    connection = (
        http.client.HTTPConnection(address, port, timeout=ANSWER_SECONDS)
        if port == PLAIN_PORT
        else http.client.HTTPSConnection(address, port, timeout=ANSWER_SECONDS, context=context)
    )
    with closing(connection):
        connection.request("GET", path)
        return connection.getresponse().status


def answers(host: str, port: int, health_path: Optional[str] = None) -> None:
    """Each of its addresses must answer. A router has no path to ask for, and says 503 to a name without a route."""
    for address in addresses_of(host):
        where = f"port {port} of {host}"
        try:
            status = status_of(address, port, health_path or "/")
        except (OSError, http.client.HTTPException) as error:
            raise NotYet(f"{where} does not answer: {error}") from None
        # A router that does not expect the PROXY header takes it for a bad request.
        if status != 200 if health_path else status == 400:
            raise NotYet(f"{where} answers with {status}")
