# Builds the binaries, the wheels and the page. For a tag such as v0.2.0 it also drafts a release with
# them. Started by hand on a branch, it only keeps them with the run.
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

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # Each is built on a machine of its own kind, so that it can be tried there.
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a C library as new as the one that it was built with, so these are old ones.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-arm64, runner: ubuntu-22.04-arm }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: macos-arm64, runner: macos-15 }
          - { name: windows-x86_64, runner: windows-2025 }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    env:
      NAME: foglio-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # The oldest that the wheel is for.
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the binary, and try it
        run: |
          cargo install --locked --path . --root installed
          installed/bin/foglio verify workbooks/*.xlsx
          mkdir "$NAME" dist
          cp -R installed/bin/* LICENSE README.md docs workbooks "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out dist
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2014"
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl pytest pandas xlsxwriter openpyxl
          python -m pytest python/tests

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  # One file serves every system.
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: npm ci && npm run build
        working-directory: web
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/foglio.html
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [native, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release, if the tag is the version that was built
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        working-directory: dist
        run: |
          ls "foglio-${GITHUB_REF_NAME#v}"-*.whl
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./* ../SHA256SUMS
