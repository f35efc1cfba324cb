PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# One more than the cores, since a journey spends part of its time waiting.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(os.cpu_count() + 1)')
# The tests start some 200 processes, and without cached bytecode each would compile the source again.
PYTEST := env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest --dist loadfile --no-loadscope-reorder

.PHONY: run test test-quick test-floors check bench neighbours soak messages types pins

# Options go in ARGS: make run ARGS="--port 9000"
run: $(VENV)/.installed
	$(BIN)/morigard serve $(ARGS)

test: $(VENV)/.installed-dev
	$(PYTEST) --numprocesses $(WORKERS) --maxprocesses 4 $(ARGS)

# All but the slow tests. It needs neither Redis nor a browser.
test-quick: $(VENV)/.installed-dev
	$(PYTEST) --numprocesses auto --maxprocesses 4 -m "not slow" $(ARGS)

# The same tests on the lowest versions that pyproject.toml allows. Needs uv.
FLOORS ?= $(VENV)/floors
test-floors: | $(BIN)/python
	uv venv --quiet --clear --python $(BIN)/python $(FLOORS)
	uv pip compile --quiet --python $(FLOORS) --resolution lowest-direct pyproject.toml --output-file $(FLOORS)/floors.txt
	uv pip install --quiet --python $(FLOORS) --requirements $(FLOORS)/floors.txt --editable ".[dev]"
	env -u PYTHONDONTWRITEBYTECODE $(FLOORS)/bin/pytest -m "not slow" $(ARGS)

check: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/morigard makemigrations --check --dry-run

# These start what they need on loopback, and need PostgreSQL and Redis installed.
bench: $(VENV)/.installed-bench
	$(BIN)/python -m benchmarks.speed $(ARGS)

neighbours: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks.neighbours $(ARGS)

soak: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks.soak $(ARGS)

# Collects and compiles the translations. Needs GNU gettext. The date goes, so that only new words make a change.
messages: $(VENV)/.installed
	$(BIN)/morigard makemessages --locale ru --no-location --no-obsolete --no-wrap \
		--ignore tests --ignore examples --ignore benchmarks --verbosity 0
	git ls-files -co --exclude-standard '*.po' | xargs perl -ni -e 'print unless /^"POT-Creation-Date/'
	$(BIN)/morigard compilemessages --locale ru --ignore '.*' --verbosity 0

# Writes the browser game's types.js from the OpenAPI document.
types: $(VENV)/.installed
	$(BIN)/python -m tools.client_types

# Pins the ranges of pyproject.toml. Needs uv.
UV_COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make pins" pyproject.toml
pins:
	$(UV_COMPILE) --output-file requirements.txt
	$(UV_COMPILE) --extra dev --constraints requirements.txt --output-file requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Morigard needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml requirements.txt | $(BIN)/python
	$(PIP) --requirement requirements.txt
	$(PIP) --no-deps --editable .
	@touch $@

$(VENV)/.installed-dev: requirements-dev.txt $(VENV)/.installed
	$(PIP) --requirement requirements-dev.txt
	@touch $@

$(VENV)/.installed-bench: requirements-bench.txt $(VENV)/.installed
	$(PIP) --requirement requirements-bench.txt
	@touch $@
