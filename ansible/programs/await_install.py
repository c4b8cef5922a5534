"""Waits for the cluster's operators to settle."""

from lib.installer import await_install


def main() -> None:
    await_install()


if __name__ == "__main__":
    main()
