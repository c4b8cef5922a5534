from pathlib import Path

from support import StepTest

import mirror

INFO = {"references": {"spec": {"tags": [{"from": {"name": f"quay.io/art@sha256:{digit}"}} for digit in "12"]}}}


class ExistingMirror(StepTest):
    def signatures_looked_for(self, version, signed=True):
        Path("files/proxy.json").write_text("{}")
        self.set_vars(active=True, folder=None, signed=signed, version=version, release="quay.io/release@sha256:0")
        self.set_vars(repository="mirror/parts", releaseRepository="mirror/release")
        self.commands.clear()
        self.on("oc adm release info", INFO)
        self.handlers.setdefault("oc image info", "")
        mirror.main()
        return [word for line in self.ran("oc image info") for word in line.split() if word.endswith(".sig")]

    def test_it_needs_the_signature_of_the_release_from_4_21_and_of_each_image_from_4_22(self):
        release = ["mirror/release:sha256-0.sig"]
        every = [*release, "mirror/parts:sha256-1.sig", "mirror/parts:sha256-2.sig"]
        found = [self.signatures_looked_for(version) for version in ("4.20.33", "4.21.9", "4.22.9", "5.0.1")]
        self.assertEqual(found, [[], release, every, every])

    def test_okd_needs_none(self):
        self.assertEqual(self.signatures_looked_for("4.22.0-okd-scos.1", signed=False), [])

    def test_a_missing_one_stops_the_step(self):
        self.fail_on("oc image info")
        with self.assertRaisesRegex(SystemExit, "lacks the signatures"):
            self.signatures_looked_for("4.22.9")
