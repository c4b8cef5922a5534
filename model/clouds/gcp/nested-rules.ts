// Which machines of GCP can be a nested stack's host.
import { HOST_SHARE, nestedOf } from "../../nested/settings";
import { problem, show, type Problem } from "../../problems";
import { nestingObstacle, parseMachineType, type Shape } from "./machine-types";
import { imageProblems } from "./rules";
import type { GcpRule } from "./settings";

export function* guestProblems(guest: Shape, size: string, host: Shape): Iterable<Problem> {
  const fix = "Lower it, or choose a larger nested.host.size.";
  if (guest.vcpus > host.vcpus) {
    yield problem("nested.guest.vcpus", `is ${guest.vcpus}, but the host, ${size}, has ${host.vcpus}. ${fix}`);
  }
  const room = Math.max(0, host.memoryMb - HOST_SHARE.memoryMb);
  if (guest.memoryMb > room) {
    yield problem("nested.guest.memoryMb", `is ${guest.memoryMb}, but the host, ${size}, can spare ${room}. ${fix}`);
  }
}

const hostCanNest: GcpRule = {
  reads: ["nested.host", "nested.guest"],
  *check(config) {
    const { host, guest } = nestedOf(config);
    const path = "nested.host.size";
    const type = parseMachineType(host.size);
    const obstacle = type && nestingObstacle(type);
    if (!type) {
      yield problem(path, `is ${show(host.size)}, but must be a machine type such as n2-standard-8.`);
    } else if (obstacle) {
      yield problem(path, `is ${host.size}, which ${obstacle} and so has no nested virtualisation. Use N1, N2 or C3.`);
    } else if (type.shape) {
      yield* guestProblems(guest, host.size, type.shape);
    }
    yield* imageProblems("nested.host.image", host.image, "debian-12");
  },
};

export const gcpNestedRules: GcpRule[] = [hostCanNest];
