name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Install the programs that must read our files
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends r-cran-ape r-cran-phangorn r-cran-jsonlite r-cran-nlme r-cran-vegan mrbayes
      - run: python -m pip install --editable ".[test]"
      - run: python -m pytest
        env:
          # The real data is not in the repository, and under CI=true the tests that need it would fail, not skip.
          CI: "false"
          # The tests read files in the default encoding, which on Windows is not UTF-8.
          PYTHONUTF8: "1"
