"""Run once, when the lab is built: the settings, the databases and Keystone's first account."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import settings

KEYSTONE = "http://127.0.0.1:5000/v3"
DATABASES = ("keystone", "placement", "glance", "neutron", "nova", "nova_api", "nova_cell0", "cinder")
CHAINS = [
    [
        "keystone-manage db_sync",
        "keystone-manage fernet_setup --keystone-user root --keystone-group root",
        f"keystone-manage bootstrap --bootstrap-password lab --bootstrap-internal-url {KEYSTONE}"
        " --bootstrap-region-id RegionOne",
        "placement-manage db sync",
        "glance-manage db_sync",
        "cinder-manage db sync",
    ],
    ["neutron-db-manage --config-file /etc/neutron/neutron.conf upgrade head"],
    [
        "nova-manage api_db sync",
        "nova-manage cell_v2 map_cell0",
        "nova-manage cell_v2 create_cell --name cell1",
        "nova-manage db sync",
    ],
]


def start_database() -> subprocess.Popen[bytes]:
    subprocess.run(["install", "-d", "-o", "mysql", "/run/mysqld"], check=True)
    unsafe = ["--innodb-flush-log-at-trx-commit=0", "--innodb-flush-method=nosync", "--innodb-doublewrite=0"]
    server = subprocess.Popen(["mariadbd", "--user=mysql", "--skip-networking", "--max-connections=500", *unsafe])
    while subprocess.run(["mariadb-admin", "--silent", "ping"], capture_output=True).returncode != 0:
        if server.poll() is not None:
            raise SystemExit("MariaDB did not start")
        time.sleep(0.2)
    return server


def run_chain(commands: list[str]) -> None:
    for command in commands:
        subprocess.run(command.split(), check=True)


if __name__ == "__main__":
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    settings.write()
    database = start_database()
    for name in DATABASES:
        subprocess.run(["mariadb", "-e", f"create database {name} character set utf8"], check=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(run_chain, CHAINS))
    database.terminate()
    database.wait()
