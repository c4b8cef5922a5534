"""Cinder's own fake back end, with what it lacks. The watcher gives the volumes their content."""

import os
import secrets

from cinder.tests.fake_driver import FakeLoggingVolumeDriver


class Driver(FakeLoggingVolumeDriver):
    def create_volume(self, volume):
        if os.environ.get("POWERVC"):
            return {"metadata": {**volume.metadata, "volume_wwn": f"60050768{secrets.token_hex(12).upper()}"}}
        return None

    def clone_image(self, context, volume, image_location, image_meta, image_service):
        return None, True

    def extend_volume(self, volume, new_size):
        pass
