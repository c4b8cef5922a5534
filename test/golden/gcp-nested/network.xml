<network xmlns:dnsmasq="http://libvirt.org/schemas/network/dnsmasq/1.0">
  <name>shiftyard</name>
  <uuid>99c5a82a-a20a-987d-4834-c47eb5189d73</uuid>
  <forward mode="nat"/>
  <bridge name="shiftyard0" stp="off"/>
  <mtu size="1460"/>
  <domain name="dev.example.test" localOnly="yes"/>
  <dns>
    <host ip="192.168.126.11">
      <hostname>master-0.dev.example.test</hostname>
      <hostname>dev.example.test</hostname>
      <hostname>api.dev.example.test</hostname>
      <hostname>api-int.dev.example.test</hostname>
    </host>
  </dns>
  <ip address="192.168.126.1" prefix="24">
    <dhcp>
      <host mac="52:54:00:ee:42:e1" name="master-0" ip="192.168.126.11"/>
    </dhcp>
  </ip>
  <dnsmasq:options>
    <dnsmasq:option value="listen-address=127.0.0.1"/>
    <dnsmasq:option value="local=/apps.example.test/"/>
    <dnsmasq:option value="address=/apps.example.test/192.168.126.11"/>
  </dnsmasq:options>
</network>
