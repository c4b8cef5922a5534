import itertools
import json
from pathlib import Path

from support import DEADLINE_SECONDS, Failed, StepTest

import manifests
from lib import wait

CORE = {"ConfigMap", "Secret", "Namespace", "PersistentVolumeClaim"}


class Killed(BaseException):
    pass


def manifest(name, kind="ConfigMap", on_removal="prune", namespace="shop", **rest):
    version = "v1" if kind in CORE else "example.com/v1"
    thing = {"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, **rest}
    return {"id": f"{kind} {namespace}/{name}", "object": thing, "onRemoval": on_removal}


class Manifests(StepTest):
    """The cluster knows an object by its kind and name."""

    def setUp(self):
        super().setUp()
        self.objects = {}
        self.kinds = {*CORE, "Database", "StatefulSet", "Pod"}
        self.services = []
        self.deleted = []
        self.uids = itertools.count()
        self.before_apply = self.after_apply = lambda _: None
        self.on("oc get --output=json", lambda rest: self.objects.get(self.key_in(rest), ""))
        self.on("oc get apiservices", lambda _: {"items": self.services})
        self.on("oc get persistentvolumeclaims", self.claims)
        self.on("oc apply --server-side --force-conflicts", self.apply)
        self.on("oc delete", self.delete)

    def key_in(self, command):
        kind, name = command.split()[-2:]
        if kind.partition(".")[0] not in self.kinds:
            raise Failed(f'error: the server doesn\'t have a resource type "{kind}"')
        return kind.partition(".")[0], name

    def claims(self, _):
        return {"items": [thing for (kind, _), thing in self.objects.items() if kind == "PersistentVolumeClaim"]}

    def create(self, name, kind="ConfigMap", owner=None):
        metadata = {"name": name, "uid": f"uid-{next(self.uids)}"}
        if owner:
            metadata["ownerReferences"] = [{"apiVersion": "example.com/v1", "kind": owner["kind"], **owner["metadata"]}]
        self.objects[kind, name] = {"kind": kind, "metadata": metadata}
        return self.objects[kind, name]

    def apply(self, _):
        thing = json.loads(Path("object.json").read_text())
        kind, name = thing["kind"], thing["metadata"]["name"]
        self.before_apply(name)
        live = self.objects.get((kind, name)) or self.create(name, kind)
        live.update({**thing, "metadata": {**live["metadata"], "managedFields": [{"manager": "shiftyard-manifests"}]}})
        self.after_apply(name)
        return live["metadata"]["uid"]

    def delete(self, rest):
        key = self.key_in(rest)
        if self.objects[key]["metadata"].get("finalizers"):
            self.objects[key]["metadata"]["deletionTimestamp"] = "now"
        else:
            del self.objects[key]
        self.deleted += [key[1]] if key[1] != "shiftyard-manifests" else []
        return ""

    def run_step(self, *wanted):
        Path("files/wanted.json").write_text(json.dumps(wanted))
        wait.renew_deadline()
        manifests.main()

    def failing_run(self, *wanted):
        with self.assertRaises((SystemExit, Killed)) as caught:
            self.run_step(*wanted)
        self.before_apply = self.after_apply = lambda _: None
        return str(caught.exception)

    def raising(self, wanted, error):
        def hook(name):
            if name == wanted:
                raise error

        return hook

    def test_a_cluster_without_manifests_gets_nothing(self):
        self.run_step()
        self.assertEqual((self.objects, len(self.commands)), ({}, 1))

    def test_removed_objects_are_deleted_last_first_and_then_the_list(self):
        self.run_step(manifest("b"), manifest("c"))
        self.run_step(manifest("a"), manifest("b"), manifest("c"))
        self.run_step()
        self.assertEqual((self.deleted, self.objects), (["c", "b", "a"], {}))

    def test_an_object_that_was_there_before_is_never_deleted(self):
        self.create("theirs")
        for _ in range(2):
            self.run_step(manifest("theirs", on_removal="destroy"), manifest("ours"))
        self.assertEqual(Path("result").read_text(), "ConfigMap shop/theirs")
        self.run_step()
        self.assertEqual(self.deleted, ["ours"])

    def test_an_object_that_someone_has_made_anew_is_not_ours(self):
        self.run_step(manifest("a"), manifest("b"))
        self.create("a")
        self.create("b")
        self.run_step(manifest("a"))
        self.run_step()
        self.assertEqual(self.deleted, [])

    def test_what_a_killed_run_has_made_is_pruned(self):
        self.after_apply = self.raising("a", Killed())
        self.failing_run(manifest("a"))
        self.run_step()
        self.assertEqual(self.deleted, ["a"])

    def test_what_a_killed_run_has_only_listed_may_be_made_by_another(self):
        self.before_apply = self.raising("a", Killed())
        self.failing_run(manifest("a"))
        self.create("a")
        self.run_step()
        self.assertEqual(self.deleted, [])

    def test_an_object_whose_id_changes_is_not_pruned_and_stays_ours(self):
        self.run_step(manifest("a", namespace=""))
        self.run_step(manifest("a", namespace="default"))
        self.assertEqual(self.deleted, [])
        self.run_step()
        self.assertEqual(self.deleted, ["a"])

    def test_a_kept_object_can_be_taken_up_again_and_deleted_with_the_word(self):
        self.run_step(manifest("a", "Namespace", "keep"))
        self.run_step()
        self.assertEqual(self.deleted, [])
        self.run_step(manifest("a", "Namespace", "destroy"))
        self.run_step()
        self.assertEqual(self.deleted, ["a"])

    def test_the_word_does_not_count_after_a_run_that_failed(self):
        self.run_step(manifest("a", "Namespace", "keep"))
        self.failing_run(*(manifest(name, "Namespace", "destroy") for name in "ab"), manifest("c", "Unknown"))
        self.run_step()
        self.assertEqual(self.deleted, [])

    def test_a_namespace_stays_while_a_manifest_is_in_it(self):
        self.run_step(manifest("shop", "Namespace", "destroy"), manifest("a"))
        self.run_step(manifest("a"))
        self.assertEqual(self.deleted, [])

    def test_the_owner_of_a_claim_stays_unless_it_has_the_word_or_the_claim_is_a_pod_s(self):
        self.run_step(*(manifest(n, "Database") for n in ("data", "scratch")), manifest("word", "Database", "destroy"))
        for name, between in (("data", "StatefulSet"), ("scratch", "Pod"), ("word", "StatefulSet")):
            self.create(name, "PersistentVolumeClaim", self.create(name, between, self.objects["Database", name]))
        self.run_step()
        self.assertEqual(self.deleted, ["word", "scratch"])

    def test_an_object_waits_for_its_kind_and_the_later_ones_for_it(self):
        self.assertIn("the cluster has no kind Late", self.failing_run(manifest("a", "Late"), manifest("b")))
        self.assertEqual((self.objects, self.now), ({}, DEADLINE_SECONDS))
        self.on("oc get --output=json --show-managed-fields --namespace=shop", self.once_the_operator_runs)
        self.run_step(manifest("a", "Late"))
        self.assertIn(("Late", "a"), self.objects)

    def once_the_operator_runs(self, rest):
        if self.now > DEADLINE_SECONDS + 300:
            self.kinds.add("Late")
        return self.objects.get(self.key_in(rest), "")

    def test_an_object_has_gone_with_its_kind_but_not_while_its_api_is_down(self):
        self.run_step(manifest("a", "Database"))
        self.kinds.remove("Database")
        self.services = [{"metadata": {"name": "v1.example.com"}, "spec": {"group": "example.com"}}]
        self.assertIn("v1.example.com is not available", self.failing_run())
        self.services = []
        self.run_step()
        self.assertNotIn(("ConfigMap", "shiftyard-manifests"), self.objects)

    def test_a_finalizer_holds_up_the_removal_of_what_came_before(self):
        self.run_step(manifest("operator"), manifest("a", "Database"))
        self.objects["Database", "a"]["metadata"]["finalizers"] = ["example.com/clean-up"]
        self.assertIn("example.com/clean-up", self.failing_run())
        self.assertEqual(self.deleted, ["a"])

    def test_a_refusal_ends_the_step_soon_and_nothing_is_pruned(self):
        self.run_step(manifest("old"))
        self.before_apply = self.raising("a", Failed('The ConfigMap "a" is invalid: data: it says why'))
        self.assertIn("it says why", self.failing_run(manifest("a")))
        self.assertEqual((self.deleted, self.now < 60), ([], True))

    def test_a_complaint_about_a_secret_is_shown_without_its_values(self):
        inside = manifest("a", "Database", objects=[{"kind": "Secret"}])
        for wanted in (manifest("a", "Secret", data={"b": "CANARY"}), inside):
            self.before_apply = self.raising("a", Failed('The Secret "a" is invalid: data[b]: Invalid value: "CANARY"'))
            message = self.failing_run(wanted)
            self.assertIn("data[b]: Invalid value", message)
            self.assertNotIn("CANARY", message + self.printed.getvalue() + " ".join(self.commands))
