name: shiftyard
description: Builds and runs OpenShift and OKD clusters
runtime:
  name: nodejs
  options:
    typescript: false
main: index.ts
