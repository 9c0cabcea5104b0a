PYTHON ?= python3
BIN := .venv/bin
# Libraries are compiled as they are first used. With this set, every command would do it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: build serve check seeds pdf test lint suite bench setup browser lock

build: .venv/installed
	$(BIN)/bvcv build

serve: .venv/installed
	$(BIN)/bvcv serve

check: .venv/installed
	$(BIN)/bvcv check

seeds: .venv/installed
	$(BIN)/bvcv check --seeds 20

pdf: setup
	$(BIN)/bvcv pdf

# A copy made by `bvcv init` has no test suite: its cells and claims are its tests.
ifeq ($(wildcard tests),)
test: check
else
# Installing, linting and checking each keep one core busy at most, until the pages run.
test:
	$(MAKE) --jobs=3 setup lint check
	$(MAKE) suite
endif

lint: .venv/installed book/web/node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --num-workers=auto
	cd book/web && npm run --silent lint

# One file is a third of the work, so more workers gain nothing. Sorting files by their number of
# tests would leave the slow ones that run every notebook until last.
suite: setup book/web/node_modules/.package-lock.json
	$(BIN)/pytest -q --numprocesses=3 --dist=loadfile --no-loadscope-reorder

bench: setup
	$(BIN)/python -m benchmarks

setup: .venv/installed browser

browser: .venv/installed
	@$(BIN)/python -c "from bvcv_book.browser import find_chromium; exit(not find_chromium())" \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq \
	       && apt-get install -y -qq chromium-headless-shell; } \
	  || $(BIN)/python -m playwright install chromium

# Made afresh, or it would keep the Python that it was first made with.
.venv/installed: pyproject.toml requirements/lock.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 15) or exit('Python 3.15 or newer is needed: get it from https://www.python.org, then run make PYTHON=/its/path')"
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --no-compile --require-hashes -r requirements/lock.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

book/web/node_modules/.package-lock.json: book/web/package-lock.json
	@command -v npm >/dev/null || { echo "Node.js 26 or newer is needed: https://nodejs.org"; exit 1; }
	cd book/web && npm ci --ignore-scripts --no-audit --no-fund

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --group dev --universal --upgrade \
	  --generate-hashes --no-header --no-annotate --quiet -o requirements/lock.txt
