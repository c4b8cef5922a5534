"""Checks that this host can run a guest under KVM, and says why if it cannot."""

import shutil
import subprocess
import sys
from pathlib import Path

DEVICE = Path("/dev/kvm")
NOT_PASSED_ON = (
    "its processor does not offer virtualisation (vmx).\n"
    "The likely cause is the organisation policy compute.disableNestedVirtualization. "
    "Otherwise GCP has no nested virtualisation on nested.host.size."
)
NO_MODULE = "its kernel did not load kvm_intel.\nThe likely cause is nested.host.image."


def main() -> None:
    if not DEVICE.exists() and shutil.which("modprobe"):
        subprocess.run(["modprobe", "kvm_intel"])
    if not DEVICE.is_char_device():
        cause = NO_MODULE if "vmx" in Path("/proc/cpuinfo").read_text().split() else NOT_PASSED_ON
        sys.exit(f"The host has no {DEVICE}, because {cause}")


if __name__ == "__main__":
    main()
