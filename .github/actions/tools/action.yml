name: Tools
description: Installs the Python and Node.js that the Makefile needs

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version-file: .python-version
        cache: pip
        cache-dependency-path: requirements/lock.txt
    - uses: actions/setup-node@v7
      with:
        node-version: 26
