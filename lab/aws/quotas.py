"""The account's quotas of standard vCPUs and of Elastic IPs: Service Quotas reports them, and EC2 enforces them."""

import fnmatch
import re
from typing import Any

from faithful import Method, around, refuse
from moto.ec2 import utils
from moto.ec2.models import EC2Backend
from moto.ec2.models.instance_types import INSTANCE_TYPES

VCPUS = "L-1216C47A"
ADDRESSES = "L-0263D0A3"
LIMITS = {VCPUS: 1152, ADDRESSES: 50}


def describe(request: dict[str, str]) -> dict[str, Any]:
    code = request["QuotaCode"]
    quota = {"ServiceCode": "ec2", "QuotaCode": code, "QuotaName": code, "Value": LIMITS[code], "Adjustable": True}
    return {"Quota": {**quota, "QuotaArn": f"arn:aws:servicequotas:us-east-1:123456789012:ec2/{code}"}}


def vcpus_of(instance_type: str) -> int:
    is_standard = re.match(r"([acdhmrtz]|i[ms]?)\d", instance_type)
    return INSTANCE_TYPES[instance_type]["VCpuInfo"]["DefaultVCpus"] if is_standard else 0


def apply() -> None:
    @around(EC2Backend, "run_instances")
    def within_the_vcpus(original: Method, ec2: EC2Backend, *arguments: Any, **options: Any) -> Any:
        running = [instance.instance_type for instance in ec2.all_instances() if instance.state == "running"]
        if sum(map(vcpus_of, [*running, options["instance_type"]])) > LIMITS[VCPUS]:
            refuse("VcpuLimitExceeded", f"You have requested more vCPU capacity than your limit of {LIMITS[VCPUS]}.")
        return original(*arguments, **options)

    @around(EC2Backend, "allocate_address")
    def within_the_addresses(original: Method, ec2: EC2Backend, *arguments: Any, **options: Any) -> Any:
        if len(ec2.addresses) >= LIMITS[ADDRESSES]:
            refuse("AddressLimitExceeded", "The maximum number of addresses has been reached.")
        return original(*arguments, **options)

    # moto has no wildcards in the filter by type, and no filter by lifecycle.
    plain = utils.passes_filter_dict

    def passes(instance: Any, filters: dict[str, list[str]]) -> bool:
        own = {"instance-type": instance.instance_type, "instance-lifecycle": instance.lifecycle or ""}
        wanted = [(own[name], patterns) for name, patterns in filters.items() if name in own]
        others = {name: values for name, values in filters.items() if name not in own}
        return all(any(fnmatch.fnmatchcase(value, p) for p in patterns) for value, patterns in wanted) and plain(
            instance, others
        )

    utils.passes_filter_dict = passes
