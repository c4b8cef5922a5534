"""Powers the bastion off, once Pulumi has had time to learn that this step is done."""

from lib.step import run


def main() -> None:
    run("systemd-run", "--quiet", "--on-active=10", "--timer-property=AccuracySec=1", "systemctl", "poweroff")


if __name__ == "__main__":
    main()
