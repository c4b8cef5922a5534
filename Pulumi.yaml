name: shiftyard
description: Builds and runs OpenShift and OKD clusters
runtime: nodejs
main: index.ts
