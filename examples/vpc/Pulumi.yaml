name: platform
description: A VPC, a cluster in it, and a project in that cluster
runtime: nodejs
main: index.ts
