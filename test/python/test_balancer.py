import json
from pathlib import Path
from unittest import mock

from support import StepTest

import await_balancer
import retire_haproxy
from lib import proxy_protocol, wait


class BalancerTest(StepTest):
    def given(self, target, stand_in):
        patcher = mock.patch(target, stand_in)
        patcher.start()
        self.addCleanup(patcher.stop)

    def given_names(self, addresses):
        self.given("socket.gethostbyname_ex", lambda name: (name, [], addresses()))

    def given_status(self, status):
        """`status` gets the address and the port, and returns None for a connection that is dropped."""

        def answer(address, port, _):
            if status(address, port) is None:
                raise ConnectionResetError("reset")
            return status(address, port)

        self.given("lib.balancer.status_of", answer)


class Ready(BalancerTest):
    def setUp(self):
        super().setUp()
        self.set_vars(listeners=[{"host": "lb", "port": 6443, "path": "/readyz"}, {"host": "lb", "port": 443}])
        self.given_names(lambda: ["10.0.0.1", "10.0.0.2"])

    def test_one_failure_of_one_address_starts_the_steady_time_again(self):
        self.given_status(lambda address, _: None if (address, self.now) == ("10.0.0.2", 30) else 200)
        await_balancer.main()
        self.assertEqual(self.now, 33 + await_balancer.STEADY_SECONDS)

    def test_a_router_may_say_503_and_the_api_may_not(self):
        self.given_status(lambda _, port: 200 if port == 6443 else 503)
        await_balancer.main()
        self.given_status(lambda *_: 503)
        with self.assertRaisesRegex(SystemExit, "port 6443 of lb answers with 503"):
            await_balancer.main()


class Retire(BalancerTest):
    def setUp(self):
        super().setUp()
        self.set_vars(pending=True, names=["api"], own_addresses=["10.0.0.4"], wait_seconds=90)
        self.given("retire_haproxy.SETTINGS", Path("vars.json"))
        self.stopped_at = []
        self.on("systemctl --quiet disable --now haproxy", lambda _: self.stopped_at.append(self.now))

    def test_the_time_to_live_counts_from_when_the_names_have_moved(self):
        self.given_names(lambda: ["10.0.0.4" if self.now < 30 else "10.0.0.10"])
        retire_haproxy.main()
        self.assertEqual(self.stopped_at, [120])

    def test_haproxy_goes_on_while_a_name_leads_to_it(self):
        self.given_names(lambda: ["10.0.0.10", "10.0.0.4"])
        with self.assertRaisesRegex(SystemExit, "api leads to the bastion"):
            retire_haproxy.main()
        self.assertEqual(self.stopped_at, [])


class ProxyProtocol(BalancerTest):
    def setUp(self):
        super().setUp()
        self.protocols = []
        self.updated = 2
        self.set_vars(earlier_proxy_protocol=False, apps_domain="apps.example.com")
        self.given_names(lambda: ["10.0.0.4"])
        self.given_status(lambda *_: 200)
        self.on("oc patch ingresscontrollers", self.patch)
        self.on("oc get deployment", self.deployment)

    def patch(self, rest):
        change = json.loads(rest[rest.index("{") : rest.rindex("}") + 1])
        self.protocols.append(change["spec"]["endpointPublishingStrategy"]["hostNetwork"]["protocol"])

    def deployment(self, _):
        env = [{"name": "ROUTER_USE_PROXY_PROTOCOL", "value": "true"}] if self.protocols[-1] == "PROXY" else []
        return {
            "metadata": {"generation": 2},
            "spec": {"replicas": 2, "template": {"spec": {"containers": [{"env": env}]}}},
            "status": {"observedGeneration": 2, "replicas": 2, "updatedReplicas": self.updated, "availableReplicas": 2},
        }

    def switch(self, wanted):
        self.set_vars(proxy_protocol=wanted)
        wait.renew_deadline()
        proxy_protocol.set_protocol()

    def test_the_routers_are_touched_only_for_an_edit(self):
        for wanted in (False, True, True, False, False):
            self.switch(wanted)
        self.assertEqual(self.protocols, ["PROXY", "TCP"])

    def test_an_edit_that_failed_halfway_is_undone_when_it_is_taken_back(self):
        self.updated = 1
        with self.assertRaisesRegex(SystemExit, "1 of 2 have it"):
            self.switch(True)
        self.updated = 2
        self.switch(False)
        self.assertEqual(self.protocols, ["PROXY", "TCP"])

    def test_a_new_state_volume_does_not_hide_that_it_was_on(self):
        self.set_vars(earlier_proxy_protocol=True)
        self.switch(False)
        self.assertEqual(self.protocols, ["TCP"])

    def test_a_load_balancer_that_disagrees_fails_the_step(self):
        for wanted, status in ((True, None), (False, 400)):
            self.given_status(lambda *_, status=status: status)
            with self.assertRaisesRegex(SystemExit, "the PROXY header"):
                self.switch(wanted)
