// The kernel here has no device mapper, so these lay out what it would show under /sys and /dev.
import { runModule } from "./bastion";

const SET_UP = `
  mount -t tmpfs tmpfs /sys/class; mount -t tmpfs tmpfs /mnt; mount -t tmpfs tmpfs /usr/local/bin; cd /mnt
  truncate -s 1G sdb sdc dm-3; ln -s sdb wwn; ln -s sdc scsi
  ln -s /bin/true /usr/local/bin/multipath; ln -s /bin/true /usr/local/bin/multipathd`;
const TAKEN = `
  cd /sys/class; mkdir -p block/{dm-3/dm,sdb/holders,sdc/holders}
  echo mpath-360050768 > block/dm-3/dm/uuid; echo mpatha > block/dm-3/dm/name
  for path in sdb sdc; do ln -s ../../dm-3 block/$path/holders/; done`;

const find = (before) =>
  runModule("volume/library/volume_device.py", { paths: ["/mnt/wwn", "/mnt/scsi"], gb: 1, timeout: 0 }, before);

export function multipath() {
  test("two paths to one disk give its multipath device", async () => {
    expect(await find(SET_UP + TAKEN)).toMatchObject({ device: "/mnt/dm-3", blank: true });
  });

  test("a path that multipathd has yet to take is not used", async () => {
    expect((await find(SET_UP)).msg).toContain("did not appear");
  });
}
