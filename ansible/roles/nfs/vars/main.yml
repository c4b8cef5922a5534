---
nfs_squash_marker: "{{ volume_mount }}/.root-squashed"
