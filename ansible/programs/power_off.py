"""Powers the bastion off, once Pulumi has had time to learn that this step is done."""

from steplib import run

run("systemd-run", "--quiet", "--on-active=10", "--timer-property=AccuracySec=1", "systemctl", "poweroff")
