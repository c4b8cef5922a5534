#!/bin/sh
# Stands in for a master's script, with a real snapshot of the lab's etcd. That listens outside the node's network.
set -eu
stamp=$(date +%F_%H%M%S)
tar -czf "$1/static_kuberesources_$stamp.tar.gz" -C "$KUBERNETES_FOLDER" static-pod-resources
ETCDCTL_API=3 nsenter --target 1 --net "$ETCDCTL" snapshot save "$1/snapshot_$stamp.db"
[ ! -e "$SHIFTYARD_LAB/shared/faults/snapshot-torn" ] || truncate --size=-100 "$1/snapshot_$stamp.db"
