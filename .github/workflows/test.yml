name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: ${{ runner.temp }}/micromamba/micromamba
      - run: echo "$RUNNER_TEMP/micromamba" >> "$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          key: test-${{ hashFiles('Cargo.lock', 'wasm-runtime/Cargo.lock', 'x') }}
          restore-keys: test-
          path: |
            ~/.cache/medlar
            ~/.cargo/registry
            target
      - run: ./x test
