"""Nova's API, conductor, scheduler and three hypervisors in one process. The hypervisors are Nova's own fakes."""

import nova.monkey_patch  # noqa: F401, I001 (it must come first)
import calls
from nova import config, context, objects, service
from nova.conf import CONF
from nova.objects.host_mapping import discover_hosts
from oslo_log import log

config.parse_args(["nova"])
log.setup(CONF, "nova")
objects.register_all()
calls.wait_for("placement")
for name in ("conductor", "scheduler"):
    service.Service.create(binary=f"nova-{name}", topic=name).start()
for host in calls.HOSTS:
    service.Service.create(binary="nova-compute", topic="compute", host=host).start()
discover_hosts(context.get_admin_context())
api = service.WSGIService("osapi_compute")
api.start()
api.wait()
