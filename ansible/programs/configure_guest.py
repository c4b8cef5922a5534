"""Makes a nested stack's guest follow trustBundle."""

import json

from lib.configure.egress import Egress
from lib.configure.machine_pools import await_pools, read_pools
from lib.step import files_dir


def main() -> None:
    egress = Egress(json.loads((files_dir() / "egress.json").read_text()))
    if egress.is_edited:
        pools = read_pools()
        await_pools(pools, set(pools) if egress.apply() else set())
        egress.finish()


if __name__ == "__main__":
    main()
