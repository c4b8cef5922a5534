name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.pulumi }} Pulumi
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        # "official" puts Pulumi's own CLI, language host and plugins in the place of the lab's.
        pulumi: [lab, official]
    steps:
      - uses: actions/checkout@v4
        with:
          # The migration's tests run the first release from the history.
          fetch-depth: 0

      - name: Get the installer's schema and image lists
        env:
          SOURCE: https://raw.githubusercontent.com/openshift/installer-aro/0f04debb89bd1417d99d8ce42da685f15dc5549b/data/data
        run: |
          curl --fail --silent --show-error --max-time 120 --create-dirs --output-dir "$RUNNER_TEMP/data" --remote-name-all \
            "$SOURCE/install.openshift.io_installconfigs.yaml" "$SOURCE/coreos/rhcos.json" "$SOURCE/coreos/fcos.json"
          echo "SHIFTYARD_INSTALLER_DATA=$RUNNER_TEMP/data" >> "$GITHUB_ENV"

      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm

      - uses: mamba-org/setup-micromamba@v2

      - uses: pulumi/actions@v7
        if: matrix.pulumi == 'official'
        with:
          pulumi-version: 3.248.0

      - name: Gather the official CLI and plugins
        if: matrix.pulumi == 'official'
        run: |
          bin="$RUNNER_TEMP/official"
          mkdir "$bin"
          cp "$(dirname "$(command -v pulumi)")"/pulumi* "$bin"
          for name in aws command gcp openstack random tls; do
            version=$(jq --raw-output ".devDependencies[\"@pulumi/$name\"]" package.json)
            pulumi plugin install resource "$name" "$version"
            cp "$HOME/.pulumi/plugins/resource-$name-v$version/pulumi-resource-$name" "$bin"
          done
          echo "SHIFTYARD_LAB_BIN=$bin" >> "$GITHUB_ENV"

      - run: sudo --preserve-env env "PATH=$PATH" bash .ci/run
        env:
          SHIFTYARD_LAB_LONG: ${{ github.event_name == 'push' && '1' || '' }}
