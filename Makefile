# Needs only make and a python3: uv goes into a private environment when it is missing.
UV := $(or $(shell command -v uv),.uv/bin/uv)
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo app test lint format install check-install publish pins

demo: $(INSTALLED)
	$(BIN)/kbopt optimize

app: $(INSTALLED)
	$(BIN)/kbopt app

# BLAS threads only fight over the cores when tests run side by side. Many tests start kbopt anew, so bytecode is
# always cached, and kept out of the folders that are only read.
test: export OPENBLAS_NUM_THREADS = 1
test: export PYTHONDONTWRITEBYTECODE =
test: export PYTHONPYCACHEPREFIX = $(CURDIR)/.venv/bytecode
test: lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Biome comes from .ci/install-tools. tests/page/test_scripts.py lints and type-checks the browser's scripts.
format: $(INSTALLED)
	$(BIN)/ruff format .
	.tools/scripts/node_modules/.bin/biome check --write

install: $(INSTALLED)

check-install: | $(UV)
	bash .ci/check-install

# Rebuilds layouts/, reports/ and the built-in copies of the published layouts.
publish: $(INSTALLED)
	$(BIN)/python layouts/publish.py

# Run after changing the dependencies in pyproject.toml.
pins: | $(UV)
	$(UV) pip compile pyproject.toml --all-extras --group dev --group bench --universal --no-header --no-annotate --quiet -o constraints.txt

$(INSTALLED): pyproject.toml constraints.txt | $(UV)
	$(UV) venv --quiet --allow-existing .venv
	$(UV) pip install --quiet --python .venv --constraint constraints.txt --editable ".[dask]" --group dev
	touch $@

.uv/bin/uv:
	python3 -m venv .uv
	.uv/bin/pip install --quiet uv
