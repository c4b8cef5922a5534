"""Checks that the release's registry answers, takes the pull secret, and agrees on the time."""

import email
import re
import time
from email.message import Message
from email.utils import parsedate_to_datetime
from pathlib import Path
from urllib.parse import urlencode

from ansible.module_utils.basic import AnsibleModule

LARGEST_SKEW_SECONDS = 120


def ask(module: AnsibleModule, url: str, login: str = "") -> tuple[int, Message]:
    """Returns the status and the headers. The login goes through standard input."""
    command = ["curl", "--config", module.params["curl_config"], "--config", "-", "--max-time", "30", "--retry", "2"]
    command += ["--dump-header", "-", "--output", "/dev/null", "--url", url]
    code, headers, error = module.run_command(
        command, data=f'header = "Authorization: Basic {login}"' if login else "\n"
    )
    if code != 0:
        module.fail_json(msg=f"{url} does not answer: {error.strip()}\nCheck proxy, trustBundle and the route out.")
    status, _, fields = re.split(r"\r?\n\r?\n", headers.strip())[-1].partition("\n")
    return int(status.split()[1]), email.message_from_string(fields)


def main() -> None:
    module = AnsibleModule(
        {name: {"type": "str", "required": True} for name in ("registry", "curl_config", "login_file")}
    )
    registry = module.params["registry"]
    status, headers = ask(module, f"https://{registry}/v2/")
    if status not in (200, 401):
        module.fail_json(msg=f"{registry} answers with status {status}. A proxy or firewall may be in the way.")

    skew = time.time() - parsedate_to_datetime(headers["Date"]).timestamp() if headers["Date"] else 0
    if abs(skew) > LARGEST_SKEW_SECONDS:
        module.fail_json(
            msg=f"The clock is {skew:+.0f} s from that of {registry}, so new certificates would be refused."
        )

    login = Path(module.params["login_file"]).read_text()
    challenge = dict(re.findall(r'(\w+)="([^"]*)"', headers["WWW-Authenticate"] or ""))
    if login and challenge.get("realm", "").startswith("https://"):
        query = urlencode({"service": challenge.get("service", registry)})
        if ask(module, f"{challenge['realm']}?{query}", login)[0] in (401, 403):
            module.fail_json(msg=f"{registry} rejects the login in pullSecret. Download a current one from Red Hat.")
    module.exit_json()


if __name__ == "__main__":
    main()
