from support import StepTest, node

import drain_node
from lib import nodes
from lib.markers import remember


class BeforeARebuild(StepTest):
    def setUp(self):
        super().setUp()
        self.given_etcd()
        self.given_nodes(node("master-0"), node("master-1"), node("master-2"))
        self.set_vars(nodes=[{"name": "master-0", "role": "master"}], goal="generation 1")

    def test_a_master_is_backed_up_cordoned_and_drained_in_that_order(self):
        drain_node.main()
        backup, cordon, drain = self.ran("backup", "oc patch", "oc adm")
        self.assertEqual(backup, "backup")
        self.assertRegex(cordon, '^oc patch node master-0 .*"unschedulable": true')
        self.assertRegex(drain, "^oc adm drain master-0 .*--timeout=900s")
        self.assertNotIn("--force", drain)

    def test_nothing_is_touched_without_a_quorum(self):
        self.down.add("master-1")
        with self.assertRaisesRegex(SystemExit, "a quorum that would outlast master-0"):
            drain_node.main()
        self.assertEqual(self.ran("backup", "oc"), [])

    def test_nothing_is_touched_without_a_backup(self):
        self.fail_on("backup")
        with self.assertRaisesRegex(SystemExit, "no fresh backup"):
            drain_node.main()
        self.assertEqual(self.ran("oc"), [])

    def test_a_member_that_fails_during_the_drain_stops_the_update(self):
        self.on("oc adm drain", lambda _: self.down.add("master-2"))
        with self.assertRaisesRegex(SystemExit, "a quorum that would outlast master-0"):
            drain_node.main()

    def test_a_failed_drain_stops_the_update_and_uncordons_the_node(self):
        self.fail_on("oc adm drain", "Cannot evict pod")
        with self.assertRaisesRegex(SystemExit, "Cannot evict pod\nmaster-0 could not be drained"):
            drain_node.main()
        self.assertEqual(self.cordoned(), [])

    def test_a_failed_drain_keeps_the_cordon_of_an_administrator(self):
        self.given_nodes(node("master-0", cordoned_by="admin"), node("master-1"))
        self.fail_on("oc adm drain")
        with self.assertRaises(SystemExit):
            drain_node.main()
        self.assertEqual(self.cordoned(), ["master-0"])

    def test_the_only_node_is_backed_up_and_not_drained(self):
        self.given_etcd(count=1)
        self.given_nodes(node("master-0"))
        drain_node.main()
        self.assertEqual(self.ran("backup", "oc patch", "oc adm"), ["backup"])

    def test_a_node_that_has_rejoined_is_drained_again_only_for_a_new_goal(self):
        remember("rejoined-master-0", "generation 1")
        drain_node.main()
        self.assertEqual(self.commands, [])
        self.set_vars(goal="generation 2")
        drain_node.main()
        self.assertEqual(len(self.ran("oc adm drain")), 1)


def pod(namespace, app, phase="Running", **metadata):
    return {"metadata": {"namespace": namespace, "labels": {"app": app}, **metadata}, "status": {"phase": phase}}


class PodsWithoutAController(StepTest):
    def is_forced(self, *pods):
        self.given_nodes(node("master-0"))
        self.on("oc get pods", {"items": [pod("openshift-etcd", "guard"), *pods]})
        nodes.drain("master-0")
        return "--force" in self.ran("oc adm drain")[-1]

    def test_the_guards_do_not_stop_a_drain_and_neither_does_what_it_passes_over(self):
        static = pod("openshift-etcd", "etcd", annotations={"kubernetes.io/config.mirror": "0"})
        owned = pod("team", "web", ownerReferences=[{"controller": True}])
        self.assertTrue(
            self.is_forced(static, owned, pod("team", "job", "Succeeded"), pod("openshift-etcd", "installer"))
        )

    def test_a_pod_of_a_user_is_never_forced_out_whatever_its_label(self):
        self.assertEqual([self.is_forced(pod("team", app)) for app in ("db", "guard")], [False, False])


class BeforeAScaleDown(StepTest):
    def test_every_leaving_node_is_cordoned_before_the_first_drain(self):
        self.given_nodes(node("a"), node("b"), node("c"))
        seen = []
        self.on("oc adm drain", lambda rest: seen.append((rest.split()[0], self.cordoned())))
        nodes.drain_leaving(nodes.list_nodes(), ["b", "c", "gone"], {"a"})
        self.assertEqual(seen, [("b", ["b", "c"]), ("c", ["b", "c"])])

    def test_a_reverted_edit_lifts_only_our_cordons_on_our_nodes(self):
        self.given_nodes(node("a", "shiftyard"), node("b", "admin"), node("foreign", "shiftyard"))
        nodes.drain_leaving(nodes.list_nodes(), [], {"a", "b"})
        self.assertEqual(self.cordoned(), ["b", "foreign"])
