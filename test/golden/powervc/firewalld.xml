<?xml version="1.0" encoding="utf-8"?>
<zone>
  <description>Written by shiftyard. Changes are overwritten.</description>
  <rule family="ipv4"><source address="198.51.100.0/24"/><port port="22" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="198.51.100.0/24"/><port port="6443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="198.51.100.0/24"/><port port="80" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="198.51.100.0/24"/><port port="443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.0/23"/><port port="6443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.10"/><port port="22623" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.19"/><port port="22623" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.20"/><port port="22623" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.21"/><port port="22623" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.22"/><port port="22623" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.0/23"/><port port="80" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.0/23"/><port port="443" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.10"/><port port="8080" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.19"/><port port="8080" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.20"/><port port="8080" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.21"/><port port="8080" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.22"/><port port="8080" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.10"/><port port="2049" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.19"/><port port="2049" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.20"/><port port="2049" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.21"/><port port="2049" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.1.22"/><port port="2049" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.0/23"/><port port="53" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="10.30.0.0/23"/><port port="53" protocol="udp"/><accept/></rule>
  <rule family="ipv4"><source address="0.0.0.0/0"/><port port="67" protocol="udp"/><accept/></rule>
  <rule family="ipv4"><source address="0.0.0.0/0"/><port port="657" protocol="tcp"/><accept/></rule>
  <rule family="ipv4"><source address="0.0.0.0/0"/><port port="657" protocol="udp"/><accept/></rule>
</zone>
