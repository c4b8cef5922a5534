#!/usr/bin/env bash
# What udhcpc runs when it has a lease.
set -eu
[[ $1 == bound ]] || exit 0
ip address add "${ip:?}/${mask:?}" dev eth0
ip link set eth0 mtu "${mtu:-1500}"
ip route add default via "${router:?}"
read -ra servers <<<"${dns:?}"
printf 'nameserver %s\n' "${servers[@]}" >/etc/resolv.conf
echo "$ip ${hostname:-}"
