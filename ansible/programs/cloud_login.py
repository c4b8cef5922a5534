"""Gives the operators their shared login, and waits until none needs the one before."""

import json

from lib.markers import mark, marker
from lib.rotation import cloud_login
from lib.step import files_dir, say

# It outlives a step that fails between the change and the end of the wait.
UNDER_WAY = "cloud-login-changing"


def main() -> None:
    login = json.loads((files_dir() / "login.json").read_text())
    if not cloud_login.is_in_place(login["secret"]):
        mark(UNDER_WAY)
    cloud_login.keep(login)
    cloud_login.apply_kept()
    if marker(UNDER_WAY).exists():
        say("The cluster has the new login")
        cloud_login.await_operators(login["secret"])
        marker(UNDER_WAY).unlink()
        say("Every operator has the new login")


if __name__ == "__main__":
    main()
