# One stack's part of up.yml. It is a workflow of its own so that a refused stack holds up no other.
name: up-stack

on:
  workflow_call:
    inputs:
      stack:
        type: string
        required: true

permissions:
  contents: read
  id-token: write

env:
  STACK: ${{ inputs.stack }}

defaults:
  run:
    shell: bash

jobs:
  environments:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      actions: read
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: ./.github/actions/environments
        with:
          stacks: '["${{ inputs.stack }}"]'
          suffixes: '["-preview", ""]'
          shared-secrets: ${{ secrets.PULUMI_CONFIG_PASSPHRASE != '' || secrets.OS_APPLICATION_CREDENTIAL_SECRET != '' }}

  report:
    needs: environments
    runs-on: ${{ vars.PREVIEW_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 30
    environment: ${{ inputs.stack }}-preview
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: ./.github/actions/setup
        timeout-minutes: 10
        with:
          variables: ${{ toJSON(vars) }}
          passphrase: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
          openstack-secret: ${{ secrets.OS_APPLICATION_CREDENTIAL_SECRET }}

      - name: Report
        run: npx shiftyard report -s "$STACK" --fail-on refused | tee "$GITHUB_STEP_SUMMARY"

  up:
    needs: report
    # It must reach the bastion over SSH from an address in adminCidrs, or through ssh.jumpHost.
    runs-on: ${{ vars.UP_RUNNER || 'ubuntu-24.04' }}
    # Longer than an install's deadlines, so that a slow step ends with its own message and the lock is released.
    timeout-minutes: 360
    environment: ${{ inputs.stack }}
    steps:
      # Running an old run again would undo every later edit, and could delete workers.
      - name: Refuse an outdated commit
        uses: actions/github-script@v8
        with:
          script: |
            const { data } = await github.rest.git.getRef({ ...context.repo, ref: context.ref.replace("refs/", "") });
            if (data.object.sha !== context.sha) {
              throw new Error(`The branch has moved on to ${data.object.sha}. Approve the run of that commit.`);
            }

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: ./.github/actions/setup
        timeout-minutes: 10
        with:
          variables: ${{ toJSON(vars) }}
          passphrase: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
          openstack-secret: ${{ secrets.OS_APPLICATION_CREDENTIAL_SECRET }}
          session-seconds: "21600"

      # With exec, the signal of a cancelled job goes to Pulumi and not to the shell.
      - name: Update
        run: exec pulumi up --stack "$STACK" --yes --non-interactive --suppress-outputs
