#!/usr/bin/env bash
# What npm start does inside the lab.
set -euo pipefail

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

# Pulumi ignores the polite signal while a step runs.
run_pulumi() {
  printf '\n$ pulumi %s\n' "$1"
  timeout --foreground --signal=KILL 20m pulumi "$1" --yes --skip-preview --suppress-outputs --parallel 64
}

echo "This is the lab: AWS, the installer and the nodes are stand-ins, and nothing leaves this machine."
run_pulumi up
show pulumi stack output
(umask 077 && pulumi stack output kubeconfig --show-secrets >"$KUBECONFIG")
show oc get nodes

if [[ -t 0 && -t 1 ]]; then
  printf '\nTry oc get pods -A, or edit Pulumi.dev.yaml (a copy) and run pulumi up. Type exit to destroy the cluster.\n'
  lab-shell || true
fi
run_pulumi destroy
