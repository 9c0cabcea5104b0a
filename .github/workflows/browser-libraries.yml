# The chapters on the library versions that readers' browsers get. It is apart from the book's own
# workflow, so that an outage of Pyodide's distribution cannot hold up a deployment.
name: Browser libraries

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  distribution:
    name: In Chromium, with Pyodide's distribution
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: make setup
      - run: .venv/bin/pytest tests/live/on_distribution.py

  native:
    name: Natively, on the same versions
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        id: browser-python
        with:
          python-version: "3.14"
          update-environment: false
      - uses: ./.github/actions/tools
      - run: make setup
      - run: .venv/bin/pytest tests/live/on_browser_versions.py
        env:
          BVCV_BROWSER_PYTHON: ${{ steps.browser-python.outputs.python-path }}
