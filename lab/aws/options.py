"""The lab's calls for what a pool's options name: security groups and instance profiles that another team made."""

import json
import uuid
from collections.abc import Callable
from typing import Any

from world import EC2, IAM

TRUST = {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}


def new_group(vpc_id: str) -> str:
    return str(EC2.create_security_group(f"theirs-{uuid.uuid4()}", "Another team's", vpc_id=vpc_id).id)


def new_profile(name: str) -> str:
    IAM.create_role(name, json.dumps({"Version": "2012-10-17", "Statement": [TRUST]}), "/", None, "", [], "3600")
    return str(IAM.create_instance_profile(name, "/", [name]).arn)


def delete_profile(name: str) -> None:
    IAM.remove_role_from_instance_profile(name, name)
    IAM.delete_instance_profile(name)
    IAM.delete_role(name)


def options_of(machine: str) -> dict[str, Any]:
    instance = EC2.get_instance(machine)
    root = EC2.get_volume(instance.block_device_mapping[instance.root_device_name].volume_id)
    profile = instance.iam_instance_profile
    return {
        "disk": f"{root.volume_type} {root.iops}",
        "profile": profile and profile["Arn"].rpartition("/")[2],
        "groups": [group.id for group in instance.nics[0].group_set],
    }


CALLS: dict[str, Callable[[str], object]] = {
    "new-group": new_group,
    "delete-group": lambda group_id: EC2.delete_security_group(group_id=group_id),
    "new-profile": new_profile,
    "delete-profile": delete_profile,
    "options": options_of,
}
