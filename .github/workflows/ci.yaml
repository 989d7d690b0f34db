name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - name: Check and test
        # The agent's tests make namespaces, which takes root.
        run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" .ci/run
        env:
          MUSTER_PROVIDER: kind
      - name: Test against the oldest Kubernetes
        run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" .ci/run api
        env:
          MUSTER_KUBERNETES: 1.30.3

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build the image
        run: docker build --file deploy/Dockerfile --tag localhost/muster:ci .
      - name: Start the operator
        run: docker run --rm localhost/muster:ci --help
