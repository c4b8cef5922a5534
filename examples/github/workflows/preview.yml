# Checks a pull request's stack files, and compares what they render. report.yml starts when this does, and knows it by name.
name: preview

on: pull_request

permissions: {}

concurrency:
  group: preview-${{ github.event.pull_request.number }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  # It runs the pull request's own code. Give it no secret and no environment, and keep it on GitHub's own runners.
  render:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      # This is the merge, whose first parent is the base.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 2

      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Install both sides
        run: |
          npm ci
          git worktree add --detach "$RUNNER_TEMP/checkout" HEAD^1
          (cd "$RUNNER_TEMP/checkout" && npm ci) || echo "The base does not install."

      - name: Check and compare
        run: |
          base="$RUNNER_TEMP/checkout" out="$RUNNER_TEMP/rendered" status=0
          mkdir -p "$out"/{base,head}
          files=$(npx shiftyard stack-files)
          {
            while IFS= read -r -u 3 file; do
              [ -n "$file" ] || continue
              stack=${file##*/} && stack=${stack#Pulumi.} && stack=${stack%.*}
              # A stack that the base has may be running, and then cannot change a fixed key. pulumi up knows for sure.
              installed=()
              if [ -e "$base/$file" ]; then installed=(--installed); fi
              if ! npx shiftyard check -s "$stack" "${installed[@]}" 2>&1; then
                echo "$file does not render, so it is not compared."
                status=1
              elif ! npx shiftyard render -s "$stack" --out "$out/head/$stack" "${installed[@]}" >&2; then
                echo "$file does not render, so it is not compared."
                # That is no fault if it leaves settings to an environment of Pulumi ESC.
                grep -Eq '^\s*"?environment"?:' "$file" || status=1
              elif [ ! -e "$base/$file" ]; then
                echo "$file is new."
              elif ! (cd "$base" && npx shiftyard render -s "$stack" --out "$out/base/$stack" --installed >&2); then
                echo "$file does not render on the base, so all its files show as new."
              fi
            done 3<<< "$files"
            git diff --name-only --no-renames --diff-filter=D HEAD^1 HEAD -- ':(glob)**/Pulumi.*.*' |
              sed 's/$/ is removed. That does not destroy its cluster./'
            echo
            if git -C "$out" diff --no-index --no-prefix --no-renames base head; then echo "No rendered file changes."; fi
          } > "$out/text"
          cat "$out/text"

          # Markdown ends a line at a carriage return too, and a fence that is indented by four closes nothing.
          tr '\r' '?' < "$out/text" | sed '/^ *`\{3\}/s/^/    /' > "$out/fenced"
          limit=900000 # GitHub drops a summary of more than 1 MiB.
          {
            echo '```diff'
            head -c "$limit" "$out/fenced"
            printf '\n%s\n' '```'
            if [ "$(wc -c < "$out/fenced")" -gt "$limit" ]; then echo "Cut short. The log has all of it."; fi
          } >> "$GITHUB_STEP_SUMMARY"
          exit "$status"
