import base64
import json
from pathlib import Path

from support import StepTest

import rotate


class PullSecret(StepTest):
    def rotate(self, wanted, in_cluster):
        """Returns the logins that the cluster has afterwards."""
        secret = {"data": {".dockerconfigjson": base64.b64encode(json.dumps({"auths": in_cluster}).encode()).decode()}}
        self.set_vars(keys=[])
        Path("files/pull-secret").write_text(json.dumps({"auths": wanted}))
        self.on("oc get secret", secret)
        self.on("oc get machineconfigs", {"spec": {"config": {"passwd": {"users": [{}]}}}})
        self.on("oc replace", lambda _: secret.update(json.loads(Path("object.json").read_text())))
        rotate.main()
        return json.loads(base64.b64decode(secret["data"][".dockerconfigjson"]))["auths"]

    def test_a_new_state_volume_does_not_undo_the_login_of_an_administrator(self):
        logins = self.rotate({"a": {"auth": "ours"}, "b": {"auth": "ours"}}, {"a": {"auth": "theirs"}})
        self.assertEqual(logins, {"a": {"auth": "theirs"}, "b": {"auth": "ours"}})

    def test_an_edit_changes_and_removes_only_the_logins_of_the_stack(self):
        before = {"a": {"auth": "old"}, "b": {"auth": "old"}}
        self.rotate(before, before)
        logins = self.rotate({"a": {"auth": "new"}}, {**before, "c": {"auth": "theirs"}})
        self.assertEqual(logins, {"a": {"auth": "new"}, "c": {"auth": "theirs"}})

    def test_insights_stays_off_once_an_administrator_has_removed_its_login(self):
        wanted = {"a": {"auth": "ours"}, "cloud.openshift.com": {"auth": "ours"}}
        self.rotate(wanted, wanted)
        self.assertEqual(self.rotate(wanted, {}), {"a": {"auth": "ours"}})

    def test_insights_gets_its_login_when_the_stack_first_has_one(self):
        wanted = {"a": {"auth": "ours"}}
        self.rotate(wanted, wanted)
        self.assertIn("cloud.openshift.com", self.rotate({**wanted, "cloud.openshift.com": {"auth": "ours"}}, wanted))
