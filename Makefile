# Each target does its own set-up, in .venv.

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/app
	$(BIN)/perceptron-lab

# The accessibility tests take axe-core from node_modules. Without Node.js they skip.
test: .venv/dev $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest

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
