from support import StepTest

from lib.configure.objects import list_managed


class Pruning(StepTest):
    def test_a_copy_that_an_operator_has_made_with_our_label_is_not_ours(self):
        names = [
            "shiftyard-api",
            "99-worker-shiftyard-time",
            "user-serving-cert-000",
            "v4-0-config-user-idp-0-file-data",
        ]
        self.set_vars(labels={"shiftyard.io/managed": "true"})
        self.on("oc get", {"items": [{"kind": "Secret", "metadata": {"name": name}} for name in names]})
        self.assertEqual([name for _, _, name in list_managed()], names[:2])
