"""Makes a nested stack's guest follow trustBundle."""

import json

from configure_egress import Egress
from configure_nodes import await_pools, read_pools
from steplib import FILES


def main() -> None:
    egress = Egress(json.loads((FILES / "egress.json").read_text()))
    if egress.is_edited:
        pools = read_pools()
        await_pools(pools, set(pools) if egress.apply() else set())
        egress.finish()


if __name__ == "__main__":
    main()
