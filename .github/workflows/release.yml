# A tag such as v0.1.0 drafts a release with an archive and a wheel for each
# platform, and one npm tarball for all of them. Nothing goes to a registry.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # The oldest images, since a build needs the system libraries that it was made with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the program and the addon
        run: node crates/ken-node/build.js
      - name: Check them, and that every version is the tag's
        working-directory: crates/ken-node
        run: |
          test "$(node js/ken.js --version)" = "ken ${GITHUB_REF_NAME#v}"
          test "$(node -p 'require("./package.json").version')" = "${GITHUB_REF_NAME#v}"
          node -e 'require(".").runDetection("../..").then((it) => assert.equal(it.primary, "rust"))'
      - name: Pack the archive
        run: |
          name="ken-$GITHUB_REF_NAME-$(rustc --print host-tuple)"
          program=ken
          if [[ $RUNNER_OS == Windows ]]; then program=ken.exe; fi
          mkdir dist "$name"
          cp "target/release/$program" LICENSE README.md "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - name: Build the wheel
        working-directory: packaging/pypi
        run: |
          python -m pip install maturin==1.17.3
          maturin build --release --out ../../dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.os }}
          path: crates/ken-node/native
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: actions/download-artifact@v5
        with:
          pattern: native-*
          path: crates/ken-node/native
          merge-multiple: true
      - name: Pack the npm tarball
        working-directory: crates/ken-node
        # Artifacts lose their permissions.
        run: |
          chmod +x native/*/ken
          cp ../../LICENSE .
          npm pack --ignore-scripts --pack-destination ../../dist
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- * >../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ../SHA256SUMS ./*
