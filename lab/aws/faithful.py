"""Where moto is kinder than AWS, or differs from it in what the product uses."""

import functools
import ipaddress
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

from moto.ec2.exceptions import EC2ClientError
from moto.ec2.models import EC2Backend, elastic_ip_addresses
from moto.ec2.models.instances import Instance
from moto.elbv2.models import ELBv2Backend, FakeLoadBalancer
from moto.iam.models import IAMBackend
from moto.route53.exceptions import InvalidInput
from moto.route53.models import FakeZone, Route53Backend
from moto.route53.responses import Route53

USER_DATA_BYTES = 16384
ZONE_TAGS_IN_A_CALL = 10
# The instances that a policy of the account does not let anyone terminate.
UNDELETABLE: set[str] = set()

Method = Callable[..., Any]


def around(owner: type, name: str) -> Callable[[Method], None]:
    """Replaces a method with the decorated function, which gets the original as its first argument."""

    def patch(function: Method) -> None:
        setattr(
            owner,
            name,
            functools.partialmethod(lambda self, *a, **k: function(functools.partial(original, self), self, *a, **k)),
        )

    original = getattr(owner, name)
    return patch


def refuse(code: str, message: str) -> NoReturn:
    raise EC2ClientError(code, message)


def has_fault(name: str) -> bool:
    """lab/faults.ts lists them."""
    return Path(os.environ["LAB_FAULTS"], name).exists()


def check_plain_tags(tags: list[dict[str, str]] | None) -> None:
    for tag in tags or []:
        if not re.fullmatch(r"[\w\s.:/=+@-]*", tag["Key"] + tag.get("Value", "")):
            refuse("ValidationError", f"The tag {tag['Key']} does not satisfy the regular expression pattern")


def apply(public_pool: str) -> None:
    addresses = map(str, ipaddress.ip_network(public_pool).hosts())
    elastic_ip_addresses.random_ip = lambda: next(addresses)

    @around(Route53, "_get_bool_param")
    def private_if_in_a_vpc(original: Method, self: Route53, name: str, *rest: Any) -> Any:
        return original(name, *rest) or (name == "HostedZoneConfig.PrivateZone" and bool(self._get_param("VPC.VPCId")))

    @around(Route53Backend, "change_tags_for_resource")
    def few_tags_at_once(
        original: Method, _: Route53Backend, kind: str, zone: str, added: list[Any], removed: list[str]
    ) -> Any:
        if max(len(added), len(removed)) > ZONE_TAGS_IN_A_CALL:
            raise InvalidInput(f"A call takes at most {ZONE_TAGS_IN_A_CALL} tags")
        return original(kind, zone, added, removed)

    @around(IAMBackend, "create_role")
    def plain_tags_on_a_role(original: Method, _: IAMBackend, *arguments: Any, **options: Any) -> Any:
        check_plain_tags(arguments[5])
        return original(*arguments, **options)

    @around(EC2Backend, "start_instances")
    def start_if_there_is_room(original: Method, _: EC2Backend, instance_ids: list[str]) -> Any:
        if has_fault("start-fails"):
            refuse("VcpuLimitExceeded", "You have requested more vCPU capacity than your current vCPU limit allows.")
        return original(instance_ids)

    # moto takes a record that it has once made for one that still exists.
    @around(FakeZone, "delete_rrset")
    def forget_its_creation(original: Method, zone: FakeZone, rrset: dict[str, Any]) -> Any:
        def is_the_same(change: dict[str, Any]) -> bool:
            made = change["ResourceRecordSet"]
            return (made["Name"].strip("."), made["Type"]) == (rrset["Name"].strip("."), rrset["Type"])

        zone.rr_changes[:] = [change for change in zone.rr_changes if not is_the_same(change)]
        return original(rrset)

    @around(EC2Backend, "run_instances")
    def run_instances(
        original: Method, ec2: EC2Backend, image_id: str, count: int, user_data: Any, *rest: Any, **options: Any
    ) -> Any:
        if image_id not in ec2.amis:
            refuse("InvalidAMIID.NotFound", f"The image id '[{image_id}]' does not exist")
        if user_data and len(user_data.decode().encode()) > USER_DATA_BYTES:
            refuse("InvalidParameterValue", f"User data is limited to {USER_DATA_BYTES} bytes")
        for nic in options.get("nics", []):
            port = ec2.get_network_interface(nic["NetworkInterfaceId"])
            if port.instance:
                refuse("InvalidNetworkInterface.InUse", f"Interface: [{port.id}] in use.")
            options["placement"] = port.subnet.availability_zone
        return original(image_id, count, user_data, *rest, **options)

    @around(EC2Backend, "terminate_instances")
    def obey_the_policy(original: Method, ec2: EC2Backend, instance_ids: list[str]) -> Any:
        if UNDELETABLE & set(instance_ids):
            refuse("UnauthorizedOperation", "You are not authorized to perform this operation.")
        return original(instance_ids)

    @around(Instance, "terminate")
    def release_ports_and_volumes(original: Method, instance: Instance) -> Any:
        before = original()
        for port in instance.nics.values():
            if port.instance is instance:
                port.instance = None
                port.attachment_id = None
                port.status = "available"
        for volume in instance.ec2_backend.volumes.values():
            if volume.attachment and volume.attachment.instance is instance:
                volume.attachment = None
        return before

    @around(EC2Backend, "delete_nat_gateway")
    def delete_its_port(original: Method, ec2: EC2Backend, nat_gateway_id: str) -> Any:
        gateway = original(nat_gateway_id)
        ec2.enis.pop(gateway._eni.id, None)
        return gateway

    @around(EC2Backend, "attach_volume")
    def attach_in_one_zone(
        original: Method, ec2: EC2Backend, volume_id: str, instance_id: str, *rest: Any, **options: Any
    ) -> Any:
        volume = ec2.get_volume(volume_id)
        if volume.attachment:
            refuse("VolumeInUse", f"{volume_id} is already attached to an instance")
        if volume.zone.name != ec2.get_instance(instance_id).availability_zone:
            refuse("InvalidVolume.ZoneMismatch", f"The volume '{volume_id}' is not in the instance's zone")
        return original(volume_id, instance_id, *rest, **options)

    # AWS takes the call and leaves a mounted volume "busy" for ever.
    @around(EC2Backend, "detach_volume")
    def detach_only_when_stopped(
        original: Method, ec2: EC2Backend, volume_id: str, instance_id: str, device_path: str
    ) -> Any:
        instance = ec2.get_instance(instance_id)
        if instance.state == "running" and not getattr(instance, "ending", False):
            refuse("IncorrectState", f"{volume_id} is busy: it is mounted on a running instance")
        return original(volume_id, instance_id, device_path)

    @around(Instance, "teardown_defaults")
    def end_without_objection(original: Method, instance: Instance) -> Any:
        instance.ending = True
        return original()

    @around(EC2Backend, "modify_volume")
    def never_shrink(
        original: Method, ec2: EC2Backend, volume_id: str, target_size: str | None = None, *rest: Any, **options: Any
    ) -> Any:
        if target_size and int(target_size) < int(ec2.get_volume(volume_id).size):
            refuse("InvalidParameterValue", "New size cannot be smaller than existing size")
        if has_fault("resize-fails"):
            refuse("VolumeModificationRateExceeded", "Wait at least 6 hours between modifications per EBS volume.")
        return original(volume_id, target_size, *rest, **options)

    @around(ELBv2Backend, "create_load_balancer")
    def keep_its_addresses(original: Method, elb: ELBv2Backend, *arguments: Any, **options: Any) -> FakeLoadBalancer:
        check_plain_tags(options.get("tags"))
        balancer = original(*arguments, **options)
        balancer.mappings = options["subnet_mappings"]
        if len({subnet.availability_zone for subnet in balancer.subnets}) < len(balancer.subnets):
            refuse("InvalidConfigurationRequest", "A load balancer cannot have two subnets in one zone")
        return balancer

    def zones_with_addresses(balancer: FakeLoadBalancer) -> Iterator[dict[str, Any]]:
        for subnet, mapping in zip(balancer.subnets, balancer.mappings, strict=True):
            fixed = [{"PrivateIPv4Address": mapping["PrivateIPv4Address"]}] if "PrivateIPv4Address" in mapping else []
            yield {"SubnetId": subnet.id, "ZoneName": subnet.availability_zone, "LoadBalancerAddresses": fixed}

    FakeLoadBalancer.availability_zones = property(lambda balancer: list(zones_with_addresses(balancer)))
