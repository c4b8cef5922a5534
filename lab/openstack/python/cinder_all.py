"""Cinder's API, scheduler and volume service in one process."""

import eventlet

eventlet.monkey_patch()

from cinder import objects  # noqa: E402

objects.register_all()

from cinder import coordination, rpc, service  # noqa: E402
from cinder.common import config  # noqa: E402
from oslo_log import log  # noqa: E402

config.CONF([], project="cinder")
config.set_middleware_defaults()
log.setup(config.CONF, "cinder")
rpc.init(config.CONF)
coordination.COORDINATOR.start()
service.Service.create(binary="cinder-scheduler").start()
service.Service.create(binary="cinder-volume", host="lab@lab", service_name="lab").start()
service.WSGIService("osapi_volume").start()
eventlet.Event().wait()
