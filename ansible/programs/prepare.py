"""Gives a new bastion its network settings, its trusted authorities and its packages."""

import shutil
import subprocess
import sys
from pathlib import Path

import prepare_debian
import prepare_network
import prepare_redhat
import prepare_updates
from steplib import FILES, VARS, put_private, run

END = "-----END CERTIFICATE-----\n"


def trust(system):
    certificates = (FILES / "trust-bundle.pem").read_text().split(END)[:-1]
    earlier = list(system.AUTHORITIES.glob("shiftyard-*.crt"))
    for file in earlier:
        file.unlink()
    for number, certificate in enumerate(certificates):
        (system.AUTHORITIES / f"shiftyard-{number}.crt").write_text(certificate + END)
    if earlier or certificates:
        run(*system.UPDATE_TRUST)


def main():
    print("Waiting for cloud-init")
    subprocess.run(["cloud-init", "status", "--wait"], stdout=subprocess.DEVNULL)
    system = prepare_redhat if Path("/etc/redhat-release").exists() else prepare_debian
    if not shutil.which(system.PACKAGE_MANAGER):
        sys.exit("This is neither Debian nor RHEL. Change bastion.image, delete the bastion, and run up --refresh.")

    Path(VARS["paths"]["mounts"]).mkdir(parents=True, exist_ok=True)
    prepare_network.set_mtu(VARS["mtu"])
    if VARS["resolvers"] is not None:
        prepare_network.set_resolvers(VARS["resolvers"], VARS["address"], serves_dns="dns" in VARS["servers"])
    for scheme in ("http", "https"):
        put_private(Path(VARS["paths"]["curlConfigs"]) / scheme, (FILES / f"curl-{scheme}").read_text())
    trust(system)

    packages = [
        *system.PACKAGES,
        *(package for server in VARS["servers"] for package in system.SERVERS.get(server, [])),
    ]
    with prepare_updates.paused():
        system.reach_mirrors()
        print(f"Installing {', '.join(packages)}")
        system.install(packages)
        prepare_updates.schedule()


main()
