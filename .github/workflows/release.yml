# Builds and tests a wheel and an archive on each system. A tag such as v0.1.0 also publishes them.
# PyPI and crates.io must each trust this file, with the environment `release`.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: cargo test --locked
      - run: python -m pip install -r tools/release-requirements.txt
      - run: python tools/release.py target/dist
      - run: python tests/e2e/newcomer.py target/dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/dist
          if-no-files-found: error

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: The tag names the version of both crates
        if: github.ref_type == 'tag'
        run: |
          for manifest in Cargo.toml crates/python/Cargo.toml; do
            grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" "$manifest"
          done
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -r tools/release-requirements.txt
      - run: maturin sdist --out target/dist
      - run: cargo package --locked
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: target/dist
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: target/dist
          merge-multiple: true
      - name: Check the files, and set aside those for PyPI
        working-directory: target/dist
        run: |
          sha256sum --check ./*.sha256
          mkdir ../pypi && cp ./*.whl ruleout-[0-9]*.tar.gz ../pypi
      - run: gh release create "$GITHUB_REF_NAME" target/dist/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: target/pypi
      - name: Tell cargo binstall where the archives are
        run: sed -i "/^\[package\]$/a repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" Cargo.toml
      - id: crates
        uses: rust-lang/crates-io-auth-action@v1
      # The job `source` has built the package.
      - run: cargo publish --locked --allow-dirty --no-verify
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.crates.outputs.token }}
