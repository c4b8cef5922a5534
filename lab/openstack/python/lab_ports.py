"""Neutron has no agents here, so this driver binds every port."""

from typing import Any

from neutron.db.migration.models import head  # noqa: F401 (it loads every model)
from neutron_lib.plugins.ml2 import api
from sqlalchemy import orm


class Driver(api.MechanismDriver):
    def initialize(self) -> None:
        # Left to the first requests, which come side by side, this fails.
        orm.configure_mappers()

    def bind_port(self, port: Any) -> None:
        port.set_binding(port.segments_to_bind[0]["id"], "bridge", {}, status="ACTIVE")
