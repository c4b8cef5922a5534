"""Under the fault "unsteady-cloud", EC2 throttles now and then, and does not know at once what it has just made."""

import random
import re
import time

from werkzeug.wrappers import Response

THROTTLED = 0.02
UNKNOWN_YET = 0.2
NEW_SECONDS = 2
# By the start of an ID.
ERRORS = {
    "i": "InvalidInstanceID.NotFound",
    "vol": "InvalidVolume.NotFound",
    "vpc": "InvalidVpcID.NotFound",
    "subnet": "InvalidSubnetID.NotFound",
    "eni": "InvalidNetworkInterfaceID.NotFound",
}
MADE = re.compile(rf"\b(?:{'|'.join(ERRORS)})-[0-9a-f]{{8,}}")

dice = random.Random()
# When each was made, until a caller has seen it.
unseen: dict[str, float] = {}


def error(status: int, code: str) -> Response:
    print(f"unsteady: {code}", flush=True)
    body = f"<Response><Errors><Error><Code>{code}</Code><Message>{code}</Message></Error></Errors></Response>"
    return Response(body, status)


def interfere(form: dict[str, str]) -> Response | None:
    if dice.random() < THROTTLED:
        return error(503, "RequestLimitExceeded")
    for thing in form.values() if form["Action"].startswith("Describe") else []:
        if time.monotonic() - unseen.pop(thing, -NEW_SECONDS) < NEW_SECONDS and dice.random() < UNKNOWN_YET:
            return error(400, ERRORS[thing.partition("-")[0]])
    return None


def note(form: dict[str, str], answer: Response) -> None:
    if form["Action"].startswith(("Create", "Run")):
        made = MADE.search(answer.get_data(as_text=True))
        if made and made[0] not in form.values():
            unseen[made[0]] = time.monotonic()
