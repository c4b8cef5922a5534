"""Looks, from one machine, for the known causes of an install of 3.11 that fails hours later. It runs on Python 2."""

import base64
import json
import re
import socket
import time
import uuid

from ansible.module_utils.basic import AnsibleModule

# Python 2 has no typing module, and mypy takes this name for true.
MYPY = False
if MYPY:
    from typing import Any, Iterator  # noqa: F401

PING_HEADER_BYTES = 28


def addresses_of(name):
    # type: (str) -> list[str]
    try:
        return sorted(set(socket.gethostbyname_ex(name)[2]))
    except socket.error:
        return []


def search_domains(own_name):
    # type: (str) -> list[str]
    """NetworkManager adds the machine's own domain."""
    with open("/etc/resolv.conf") as settings:
        listed = " ".join(re.findall(r"(?m)^(?:search|domain)\s+(.*)$", settings.read())).split()
    return sorted(set(domain.rstrip(".") for domain in listed + [own_name.partition(".")[2]]) - {""})


def wildcards(domains):
    # type: (list[str]) -> Iterator[str]
    for domain in domains:
        if addresses_of("%s.%s." % (uuid.uuid4().hex, domain)):
            yield (
                "A wildcard record answers for any name under the search domain %s. Pods try that before each name, "
                "and so would not find etcd. Move the wildcard below another label." % domain
            )


def wrong_names(expected, domains):
    # type: (list[tuple[str, str, str]], list[str]) -> Iterator[str]
    for kind, name, address in expected:
        # A pod tries each search domain first, so this check does too.
        for asked in ["%s.%s." % (name, domain) for domain in domains] + [name]:
            found = addresses_of(asked)
            if found:
                break
        if found != [address]:
            given = "%s gives %s" % (asked, ", ".join(found) or "nothing")
            yield "The %s name %s should resolve to %s, but %s." % (kind, name, address, given)


def name_faults(own, hosts, api, seconds):
    # type: (dict[str, Any], list[dict[str, Any]], dict[str, str], int) -> list[str]
    if socket.gethostname() != own["name"]:
        return ["Its host name is %s, and must be %s. See cloud-init's log." % (socket.gethostname(), own["name"])]
    expected = [("API's", api["name"], api["address"])]
    expected += [("etcd", host["name"], host["address"]) for host in hosts if "etcd" in host["groups"]]
    expected += [] if "etcd" in own["groups"] else [("machine's own", own["name"], own["address"])]
    domains = search_domains(own["name"])
    end = time.time() + seconds
    shadowed = list(wildcards(domains))
    # New records take a while to reach the resolver.
    while not shadowed and time.time() < end and list(wrong_names(expected, domains)):
        time.sleep(2)
    return shadowed or list(wrong_names(expected, domains))


def silent_proxies(proxies):
    # type: (list[str]) -> Iterator[str]
    for proxy in sorted(set(proxies)):
        host, _, port = proxy.partition(":")
        try:
            socket.create_connection((host, int(port or 80)), 10).close()
        except socket.error as error:
            yield "The proxy %s does not answer: %s." % (proxy, error)


def ask(module, settings, url):
    # type: (AnsibleModule, str, str) -> tuple[str, str]
    """Returns the headers, and curl's complaint if it has one. Logins go through standard input."""
    command = ["curl", "--config", "-", "--max-time", "30", "--dump-header", "-", "--output", "/dev/null", "--url", url]
    code, headers, error = module.run_command(command, data=settings)
    return re.split(r"\r?\n\r?\n", headers.strip())[-1], error.strip() if code else ""


def registry_faults(module, access):
    # type: (AnsibleModule, dict[str, Any]) -> Iterator[str]
    logins = dict((login["host"], login) for login in access["logins"])
    for registry in sorted(set([access["registry"]] + list(logins))):
        url = "https://%s/v2/" % registry
        headers, complaint = ask(module, access["curl_config"], url)
        if complaint or not re.match(r"\S+ (200|401)", headers):
            way = "through the proxy" if access["proxies"] else "directly"
            yield "The registry %s cannot be reached %s: %s" % (registry, way, complaint or headers.splitlines()[0])
        elif registry in logins:
            realm, service = (re.search(r'(?i)\b%s="([^"]*)"' % key, headers) for key in ("realm", "service"))
            if realm and realm.group(1).startswith("https://"):
                url = "%s?service=%s" % (realm.group(1), service.group(1) if service else registry)
            pair = base64.b64encode(":".join([logins[registry]["user"], logins[registry]["password"]]).encode("utf-8"))
            settings = '%sheader = "Authorization: Basic %s"' % (access["curl_config"], pair.decode())
            if re.match(r"\S+ 40[13]", ask(module, settings, url)[0]):
                yield "The registry %s rejects its login in openshift3.registries." % registry


def mtu_faults(module, peer):
    # type: (AnsibleModule, dict[str, Any]) -> Iterator[str]
    def ip(key, *command):
        # type: (str, *str) -> str
        return re.findall(key + r" (\S+)", module.run_command(["ip"] + list(command), check_rc=True)[1])[0]

    mtu = int(ip("mtu", "link", "show", ip("dev", "route", "get", peer["address"])))

    def passes(size):
        # type: (int) -> bool
        command = ["ping", "-c1", "-W2", "-Mdo", "-s%d" % (size - PING_HEADER_BYTES), peer["address"]]
        return any(module.run_command(command)[0] == 0 for _ in range(3))

    if not passes(100):
        yield "It cannot reach %s at %s with ping." % (peer["name"], peer["address"])
    elif not passes(mtu):
        yield (
            "Its MTU is %d, but packets of that size do not reach %s, so pods on the two could not talk. "
            "Lower the network's MTU, on OpenStack with network.mtu." % (mtu, peer["name"])
        )


def main():
    # type: () -> None
    kinds = {"name": "str", "hosts": "list", "api": "dict", "seconds": "int"}
    arguments = dict((name, {"type": kind, "required": True}) for name, kind in kinds.items())
    module = AnsibleModule(dict(arguments, access={"required": True, "no_log": True}))
    params = module.params
    hosts = params["hosts"]
    access = json.loads(base64.b64decode(params["access"]).decode("utf-8"))
    own = next(host for host in hosts if host["name"] == params["name"])
    first_master = next(host for host in hosts if "masters" in host["groups"])

    faults = name_faults(own, hosts, params["api"], params["seconds"])
    faults += list(silent_proxies(access["proxies"])) or list(registry_faults(module, access))
    faults += [] if own is first_master else list(mtu_faults(module, first_master))
    if faults:
        module.fail_json(msg=" ".join(faults))
    module.exit_json()


if __name__ == "__main__":
    main()
