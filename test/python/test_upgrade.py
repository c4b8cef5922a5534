import json

from support import StepTest

import upgrade
from lib.markers import marker
from lib.upgrade import completed_version, refuse_abandoned_upgrade


class Upgrades(StepTest):
    def setUp(self):
        super().setUp()
        self.history = [{"version": "4.14.9", "state": "Completed"}]
        self.conditions = []
        self.offered = ["4.14.10", "4.15.3", "4.16.1"]
        self.paused = {"master": False, "worker": False, "theirs": True}
        self.requests = []
        self.on("oc get clusterversion", self.cluster_version)
        self.on("oc get clusteroperators", {"items": []})
        self.on("oc get machineconfigpools", self.pools)
        self.on("oc patch machineconfigpools.machineconfiguration.openshift.io", self.patch_pool)
        self.on("oc adm upgrade --to=", self.accept)
        self.on("oc adm upgrade --clear", "")

    def cluster_version(self, _):
        updates = [{"version": version} for version in self.offered]
        return {"status": {"history": self.history, "conditions": self.conditions, "availableUpdates": updates}}

    def pools(self, _):
        status = {"observedGeneration": 1, "conditions": [{"type": "Updated", "status": "True"}]}
        return {
            "items": [
                {"metadata": {"name": name, "generation": 1}, "spec": {"paused": paused}, "status": status}
                for name, paused in self.paused.items()
            ]
        }

    def patch_pool(self, rest):
        self.paused[rest.split()[0]] = json.loads(rest.partition("--patch=")[2])["spec"]["paused"]

    def paused_pools(self):
        return [name for name, paused in self.paused.items() if paused]

    def accept(self, version):
        """The cluster takes a minute for a release."""
        self.assertEqual(self.history[0]["state"], "Completed")
        self.requests.append((version, self.paused_pools()))
        self.history.insert(0, {"version": version, "state": "Partial", "done_at": self.now + 60})

    def sleep(self, seconds):
        super().sleep(seconds)
        if self.now >= self.history[0].get("done_at", float("inf")):
            self.history[0]["state"] = "Completed"

    def upgrade(self, *hops, follows=True):
        self.set_vars(route={"hops": hops}, follows=follows)
        upgrade.main()

    def test_one_hop_pauses_no_pool(self):
        self.upgrade("4.14.10")
        self.assertEqual(self.requests, [("4.14.10", ["theirs"])])
        self.assertFalse(marker("upgrading").exists())

    def test_two_hops_go_in_order_each_after_a_backup_with_the_workers_paused(self):
        self.upgrade("4.15.3", "4.16.1")
        self.assertEqual(self.requests, [("4.15.3", ["worker", "theirs"]), ("4.16.1", ["worker", "theirs"])])
        expected = ["backup", "oc adm upgrade --to=4.15.3", "backup", "oc adm upgrade --to=4.16.1"]
        self.assertEqual(self.ran("backup", "oc adm"), expected)
        self.assertEqual(self.paused_pools(), ["theirs"])

    def test_a_second_run_goes_on_where_the_first_stopped(self):
        self.upgrade("4.15.3", "4.16.1", follows=False)
        self.assertEqual(completed_version(), "4.14.9")
        self.upgrade("4.15.3", "4.16.1")
        self.assertEqual([version for version, _ in self.requests], ["4.15.3", "4.16.1"])
        self.assertEqual(self.paused_pools(), ["theirs"])

    def test_a_hop_that_the_cluster_has_passed_is_not_requested(self):
        self.history[0]["version"] = "4.14.10"
        self.upgrade("4.14.9", "4.15.3")
        self.assertEqual([version for version, _ in self.requests], ["4.15.3"])

    def test_a_release_candidate_is_not_past_its_release(self):
        self.history[0]["version"] = "4.15.3-rc.1"
        self.upgrade("4.15.3")
        self.assertEqual(completed_version(), "4.15.3")

    def test_an_upgrade_that_an_administrator_began_is_not_redirected(self):
        self.history.insert(0, {"version": "4.14.12", "state": "Partial"})
        with self.assertRaisesRegex(SystemExit, "on its way to 4.14.12"):
            self.upgrade("4.15.3")
        self.assertEqual(self.requests, [])

    def test_an_acknowledgement_is_left_to_an_administrator_and_holds_no_patch_release(self):
        self.conditions = [{"type": "Upgradeable", "status": "False", "reason": "AdminAckRequired", "message": "APIs"}]
        with self.assertRaisesRegex(SystemExit, "must acknowledge this first.*\nAPIs"):
            self.upgrade("4.15.3")
        self.upgrade("4.14.10")
        self.assertEqual([version for version, _ in self.requests], ["4.14.10"])

    def test_a_degraded_operator_stops_it(self):
        status = {"conditions": [{"type": "Degraded", "status": "True"}]}
        self.on("oc get clusteroperators", {"items": [{"metadata": {"name": "dns"}, "status": status}]})
        with self.assertRaisesRegex(SystemExit, "healthy operators: dns: no message"):
            self.upgrade("4.14.10")
        self.assertEqual(self.requests, [])

    def test_a_release_that_is_not_offered_is_not_requested(self):
        with self.assertRaisesRegex(SystemExit, "the channel offers 4.14.10, 4.15.3, 4.16.1"):
            self.upgrade("4.15.9")
        self.assertEqual(self.requests, [])

    def test_a_first_hop_that_is_not_accepted_is_taken_back(self):
        self.on("oc adm upgrade --to=", "")
        with self.assertRaisesRegex(SystemExit, "the cluster to accept 4.15.3"):
            self.upgrade("4.15.3", "4.16.1")
        self.assertEqual(self.ran("oc adm")[-1], "oc adm upgrade --clear")
        self.assertEqual(self.paused_pools(), ["theirs"])
        self.assertFalse(marker("upgrading").exists())

    def test_the_workers_stay_paused_if_a_later_hop_is_not_accepted(self):
        self.on("oc adm upgrade --to=4.16.1", "")
        with self.assertRaisesRegex(SystemExit, "the cluster to accept 4.16.1"):
            self.upgrade("4.15.3", "4.16.1")
        self.assertEqual(self.paused_pools(), ["worker", "theirs"])

    def test_the_old_version_is_refused_once_the_cluster_has_begun(self):
        self.upgrade("4.15.3", follows=False)
        with self.assertRaisesRegex(SystemExit, "has begun to upgrade to 4.15.3"):
            refuse_abandoned_upgrade("4.14.9")
