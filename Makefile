# Each target sets up what it needs in .venv, so Python 3.11 or later and make are enough.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo tutor test lint bench locales

demo: $(VENV)/installed
	@$(BIN)/python examples/demo.py

tutor: $(VENV)/installed
	@$(BIN)/msggen-tutor

test: $(VENV)/installed-test
	$(BIN)/python -m pytest -q -n auto

lint: $(VENV)/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

locales: $(VENV)/installed-test
	$(BIN)/python scripts/update_catalogues.py

bench: $(VENV)/installed-peers
	$(BIN)/python -m benchmarks $(NAMES)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
