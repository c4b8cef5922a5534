import json
from pathlib import Path
from unittest import mock

from support import StepTest

from lib import join, node_pools
from lib.wait import NotYet

ZONE = "topology.kubernetes.io/zone"
SIZE = "node.kubernetes.io/instance-type"
TAINT = {"key": "gpu", "value": "yes", "effect": "NoSchedule"}


def markings(taints=(), size="small"):
    return {"labels": {}, "taints": list(taints), "standard": {ZONE: "a", SIZE: size}}


def node(name, labels):
    return {"metadata": {"name": name, "labels": labels, "resourceVersion": "1"}, "spec": {}, "status": {}}


class Labels(StepTest):
    def setUp(self):
        super().setUp()
        self.node = node("worker-0", {})
        self.on("oc get nodes", lambda _: {"items": [self.node]})
        self.on("oc get node worker-0", lambda _: self.node)
        self.on("oc patch node worker-0 --type=merge --patch=", self.patch)

    def patch(self, text):
        metadata = json.loads(text)["metadata"]
        labels = {**self.node["metadata"]["labels"], **metadata["labels"]}
        self.node["metadata"].update(metadata, labels={key: value for key, value in labels.items() if value})

    def mark(self, **options):
        self.set_vars(markings={"worker-0": markings(**options)})
        node_pools.mark_nodes()
        return self.node["metadata"]["labels"]

    def test_follow_a_resize_and_are_set_once(self):
        self.assertEqual(self.mark(), {ZONE: "a", SIZE: "small"})
        self.assertEqual([self.mark(size="large"), self.mark(size="large")], [{ZONE: "a", SIZE: "large"}] * 2)
        self.assertEqual(len(self.ran("oc patch")), 2)

    def test_leave_a_zone_that_an_administrator_has_set(self):
        self.node["metadata"]["labels"][ZONE] = "rack-1"
        self.assertEqual(self.mark(), {ZONE: "rack-1", SIZE: "small"})


class TaintedNodes(StepTest):
    def setUp(self):
        super().setUp()
        wanted = {"master-0": markings(), "worker-0": markings(), "gpu-0": markings(["gpu=yes:NoSchedule"])}
        self.set_vars(markings=wanted, nodes=[{"name": name, "address": ""} for name in wanted])
        self.on("oc get nodes", {"items": [node("master-0", {node_pools.SYSTEM: "scos"})]})

    def attempt(self):
        with mock.patch("lib.join.approve_pending") as approve, self.assertRaises(NotYet):
            join.all_have_joined()
        return approve.called

    def test_are_made_with_their_taints_role_and_system(self):
        self.on("oc create", "")
        self.assertTrue(self.attempt())
        made = json.loads(Path("node.json").read_text())
        self.assertEqual([len(self.ran("oc create")), made["spec"]["taints"]], [1, [TAINT]])
        own = {"node-role.kubernetes.io/worker": "", node_pools.SYSTEM: "scos"}
        self.assertEqual(made["metadata"]["labels"], {**own, ZONE: "a", SIZE: "small"})

    def test_get_no_certificate_until_then(self):
        self.fail_on("oc create")
        self.assertFalse(self.attempt())
