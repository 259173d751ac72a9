# Each target does its own set-up, in .venv.

PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: run quick test slow lint

run: .venv/app
	$(BIN)/perceptron-lab

quick: .venv/dev
	$(PYTEST) -m "not long and not slow" $(addprefix --ignore tests/,browser ui lessons test_source.py)

test: .venv/dev
	$(PYTEST) -m "not slow"

# The accessibility tests take axe-core from node_modules. Without Node.js they skip.
slow: .venv/dev $(if $(shell command -v npm),node_modules)
	$(PYTEST) -m slow

lint: .venv/dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --requirement requirements.txt
	touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[dev]'
	touch $@ .venv/app

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
