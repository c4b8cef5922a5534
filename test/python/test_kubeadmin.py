import json
from pathlib import Path

from support import StepTest

import credentials
from lib.configure import kubeadmin

PROVIDERS = [{"name": "sso", "openID": {}}]


class Removal(StepTest):
    def setUp(self):
        super().setUp()
        self.set_vars(paths={**self.vars["paths"], "state": ".", "ignition": "ignition"})
        Path("install/auth/kubeadmin-password").write_text("password\n")
        self.observed = [{"name": "sso"}]
        self.conditions = []
        self.volumes = [{"name": "v4-0-config-user-idp-0-client-secret"}]
        self.status = {"observedGeneration": 2, "replicas": 3, "updatedReplicas": 3, "availableReplicas": 3}
        spec = {"observedConfig": {"oauthServer": {"oauthConfig": {"identityProviders": self.observed}}}}
        self.on("oc get authentications", {"spec": spec, "status": {"conditions": self.conditions}})
        template = {"spec": {"volumes": self.volumes}}
        server = {"metadata": {"generation": 2}, "spec": {"template": template}, "status": self.status}
        self.on("oc get deployment", server)
        self.on("oc get secret kubeadmin", {"kind": "Secret"})
        self.on("oc delete secret kubeadmin --namespace=kube-system", "")

    def password(self):
        credentials.main()
        return json.loads(Path("result").read_text()).get("password")

    def assert_stays(self, reason):
        with self.assertRaisesRegex(SystemExit, f"kubeadmin stays.*{reason}"):
            kubeadmin.follow(False, PROVIDERS)
        self.assertEqual((self.ran("oc delete"), self.password()), ([], "password"))

    def test_it_goes_with_its_password_once_the_provider_is_served(self):
        kubeadmin.follow(False, PROVIDERS)
        self.assertEqual((len(self.ran("oc delete")), self.password()), (1, None))

    def test_it_stays_unless_the_setting_is_false(self):
        for wanted in (None, True):
            kubeadmin.follow(wanted, PROVIDERS)
        self.assertEqual((self.ran("oc delete"), self.password()), ([], "password"))

    def test_it_stays_while_the_operator_cannot_use_an_edited_provider(self):
        self.conditions.append({"type": "OAuthServerConfigObservationDegraded", "status": "True", "message": "x509"})
        self.assert_stays("x509")

    def test_it_stays_while_the_server_has_only_another_provider(self):
        self.observed[0]["name"] = "theirs"
        self.assert_stays("has not taken sso up")

    def test_it_stays_while_the_deployment_lacks_the_provider(self):
        self.volumes.clear()
        self.assert_stays("does not have sso")

    def test_it_stays_until_every_pod_is_new_and_ready(self):
        whole = dict(self.status)
        none = dict.fromkeys(("replicas", "updatedReplicas", "availableReplicas"), 0)
        for fault in ({"observedGeneration": 1}, {"updatedReplicas": 2}, {"availableReplicas": 2}, none):
            self.status.update({**whole, **fault})
            self.assert_stays("new and ready")

    def test_one_that_has_gone_leaves_no_dead_password_and_cannot_be_asked_back(self):
        self.on("oc get secret kubeadmin", "")
        kubeadmin.follow(None, [])
        self.assertIsNone(self.password())
        with self.assertRaisesRegex(SystemExit, "cannot bring it back"):
            kubeadmin.follow(True, [])
