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

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12 # its compilers are those that the constant-time checks and the modelled figures name
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  apple-silicon:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test macos
      - run: ./dev run
