---
dns_settings: "{{ '/etc/named.conf' if redhat else '/etc/bind/named.conf' }}"
dns_folder: "{{ '/var/named' if redhat else '/var/lib/bind' }}"
dns_group: "{{ 'named' if redhat else 'bind' }}"
# The prepare step has listed them after this host itself.
dns_forwarders: "{{ lookup('file', '/etc/resolv.conf') | regex_findall('(?m)^nameserver (?!127[.])(.+)$') }}"
