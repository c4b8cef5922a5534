#!/usr/bin/env bash
# The real exportfs reads the exports. What it accepts becomes Ganesha's config.
set -euo pipefail

exportfs -r
{
  echo 'NFS_CORE_PARAM { Protocols = 4; Enable_NLM = false; Enable_RQUOTA = false; Enable_UDP = false; }'
  echo 'NFSv4 { Graceless = true; Only_Numeric_Owners = true; }'
  id=0
  while IFS=$'\t(' read -r path clients options; do
    if [[ $options == *mountpoint* ]] && ! mountpoint --quiet "$path"; then continue; fi
    access=RO squash=Root_Squash privileged=true
    if [[ $options == *,insecure,* ]]; then privileged=false; fi
    if [[ $options == rw,* ]]; then access=RW; fi
    if [[ $options == *no_root_squash* ]]; then squash=No_Root_Squash; fi
    echo "EXPORT { Export_Id = $((++id)); Path = $path; Pseudo = $path; SecType = sys; FSAL { Name = VFS; }"
    echo "  CLIENT { Clients = $clients; Access_Type = $access; Squash = $squash;"
    echo "    Anonymous_Uid = 65534; Anonymous_Gid = 65534; PrivilegedPort = $privileged; } }"
  done </var/lib/nfs/etab
} >/run/ganesha.conf
