name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  # The oldest that the game builds with. A newer clippy would fail code that has not changed.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: tests
            runner: ubuntu-24.04
            command: |
              sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
              .ci/run
          - name: windows
            runner: windows-2025
            command: cargo build --locked --bins --examples
          - name: macos
            runner: macos-26
            command: cargo build --locked --bins --examples
          - name: browser
            runner: ubuntu-24.04
            command: |
              rustup target add wasm32-unknown-unknown
              cargo build --locked --target wasm32-unknown-unknown --bin dangerous-deliveries
          - name: benchmarks
            runner: ubuntu-24.04
            command: cargo build --locked --all-targets --manifest-path crates/dd_bench/Cargo.toml
          - name: fuzz-targets
            runner: ubuntu-24.04
            command: cargo build --locked --manifest-path .fuzz/Cargo.toml
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 150
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --no-self-update
      - if: runner.os == 'Linux'
        run: scripts/setup
      - uses: actions/cache@v5
        with:
          key: ${{ matrix.name }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'crates/dd_bench/Cargo.lock', '.fuzz/Cargo.lock') }}
          path: |
            ~/.cargo/registry/cache
            target
      - run: ${{ matrix.command }}
