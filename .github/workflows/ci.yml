name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  CARGO_TERM_COLOR: always
  # The minimum version, which is also the one whose lints the code passes.
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The scripts install Debian 12's packages, and the window tests know how its servers behave.
    container:
      image: rust:1.95.0-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: pictures-linux
          if-no-files-found: ignore
          path: |
            tests/snapshots/**/*.new.png
            tests/snapshots/**/*.diff.png
            target/tmp/*.png

  desktop:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # wgpu draws with DirectX 12's software adapter.
          - name: Windows
            runner: windows-2025
          # wgpu draws with Metal, on the virtual machine's device.
          - name: macOS
            runner: macos-15
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - run: cargo clippy --locked --all-features --all-targets -- -D warnings
      # tests/window drives X11 and Wayland, and is empty here.
      - run: cargo test --locked --all-features --no-fail-fast
      - name: Keep a window open on each back end
        if: ${{ !cancelled() }}
        run: |
          cargo build --locked --all-features --example gallery
          for backend in cpu gpu; do
            TILEPANE_BACKEND=$backend RUST_LOG=tilepane=info target/debug/examples/gallery 2>gallery.log &
            sleep 20
            cat gallery.log
            # This fails if it has ended by itself.
            kill $!
            grep "using the $backend back end, because it was asked for" gallery.log
            test "$(grep -c 'back end, because' gallery.log)" -eq 1
          done
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: pictures-${{ matrix.runner }}
          if-no-files-found: ignore
          path: |
            tests/snapshots/**/*.new.png
            tests/snapshots/**/*.diff.png
