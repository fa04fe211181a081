# Builds and tries the wheels, the sdist and the programs, and keeps them as artifacts of the run.
# Nothing is published.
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
  PYTHON: python

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs with the C library that it was built with or a later one, so these are old.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update

      - name: Build and try the program
        env:
          NAME: cgt-cli-${{ matrix.target }}
          PROGRAM: target/release/cgt-cli${{ matrix.suffix }}
        run: |
          cargo build --release --locked --package cgt-cli
          .ci/smoke "$PROGRAM"
          mkdir dist "$NAME"
          cp "$PROGRAM" LICENSE-APACHE LICENSE-MIT README.md "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2014"
          args: --release --locked --out dist
      - name: Try the wheel on the oldest Python
        run: .ci/smoke dist/*.whl
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Try the wheel on the newest Python
        run: .ci/smoke dist/*.whl

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Build the sdist, and try the wheel that it makes
        run: |
          python -m pip install --constraint .ci/requirements.txt maturin
          maturin sdist --out dist
          python -m pip wheel --wheel-dir "$RUNNER_TEMP/wheel" dist/*.tar.gz
          .ci/smoke "$RUNNER_TEMP"/wheel/*.whl
      - uses: actions/upload-artifact@v5
        with:
          name: sdist
          path: dist
          if-no-files-found: error
