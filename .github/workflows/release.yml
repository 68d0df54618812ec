name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a C library as new as the one that it was built with, so that is an old one.
          - { system: linux, runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { system: windows, runner: ubuntu-24.04 }
          - { system: macos, runner: macos-26 }
          - { system: web, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable && scripts/setup
      - if: matrix.system == 'windows'
        run: |
          sudo apt-get update
          sudo apt-get install -y gcc-mingw-w64-x86-64-win32
          rustup target add x86_64-pc-windows-gnu
          scripts/package --windows
      - if: matrix.system == 'linux' || matrix.system == 'macos'
        run: scripts/package
      - if: matrix.system == 'web'
        run: |
          sudo apt-get update && sudo apt-get install -y clang brotli
          npm install --global binaryen@121
          rustup target add wasm32-unknown-unknown
          cargo install --locked wasm-bindgen-cli --version "$(cargo pkgid wasm-bindgen | cut -d@ -f2)"
          scripts/web
          mkdir target/package-web
          cd target && zip -qr package-web/dangerous-deliveries-web.zip web
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/package-${{ matrix.system }}/*
          if-no-files-found: error

  publish:
    # The draft gets whichever packages were built.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "$GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
