PYTHON ?= python3
KILLS ?= 40
BIN := .venv/bin

.PHONY: run test lint bench soak

run: .venv/has-table
	@$(BIN)/gadgeteer run --or-table

test: .venv/has-dev
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ARGS)

soak: .venv/has-dev
	KILLS=$(KILLS) $(BIN)/python -m tests.soak $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv; the first time takes a minute or so."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
