<?xml version="1.0" encoding="utf-8"?>
<zone>
  <description>Written by shiftyard. Changes are overwritten.</description>
  <rule family="ipv4"><source address="0.0.0.0/0"/><port port="22" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="0.0.0.0/0"/><port port="8443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="0.0.0.0/0"/><port port="80" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="0.0.0.0/0"/><port port="443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.0.0.0/22"/><port port="8443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.0.0.0/22"/><port port="80" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.0.0.0/22"/><port port="443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.0.0.0/22"/><port port="2049" protocol="tcp"/><accept/></rule>
</zone>
