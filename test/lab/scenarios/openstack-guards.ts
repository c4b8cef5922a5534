// Controls: what the same stack would do without the guards, so that the tests of the guards can fail.
import { askCloud } from "../../../lab/cloud";

const GUARDS = [
  ["components/clouds/openstack/volume.ts", '  "volumeType",\n', ""],
  ["components/nfs-volume.ts", "import: vetted.known?.id,", ""],
  ["components/clouds/openstack/machine.ts", '  "imageId",\n', ""],
];

/** `readBack` is the form in which this cloud reports the volume's type. The stack has given the other. */
export function guards(stack, readBack) {
  test("without them, the volume's type would replace it, and a new image would rebuild a server", async () => {
    const { volume } = await askCloud("get", `volumev3/volumes/${(await stack.outputs()).nfsVolumeId}`);
    expect(volume.volume_type).toBe("gold");
    const { inputs, outputs } = (await stack.resources()).find(({ urn }) => urn.endsWith(":Volume::ocp-nfs"));
    expect(outputs.volumeType).toEqual(readBack);
    expect(outputs.volumeType).not.toBe(stack.get("nfs").type);
    expect(inputs.volumeType).toBeDefined();

    const { changes } = await stack.with({ coreosImage: "rhcos-newer" }, () =>
      stack.succeed(["preview"], { cwd: stack.copyTo("unguarded", GUARDS) }),
    );
    expect(changes).toEqual(expect.arrayContaining(["replace Volume ocp-nfs", "update Instance ocp-master-0"]));
  });
}
