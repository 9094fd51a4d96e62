name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    # The end-to-end suite needs Debian's Chromium and Firefox, which Ubuntu has only as snaps.
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: apt-get update && apt-get install -y python3-venv python3-dev libgmp-dev automake
      - run: rustup component add clippy rustfmt && git config --global --add safe.directory "$PWD"
      - run: .ci/run
