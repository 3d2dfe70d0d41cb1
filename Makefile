PYTHON ?= python3
# A path, or a release such as asjp. Empty builds what mkdocs.yml names: at first, the starter set.
DATA ?=
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: site serve test lint benchmark

site: .venv/site.installed
	$(BIN)/asjp-portal build $(if $(DATA),"$(DATA)")

serve: .venv/site.installed
	$(BIN)/asjp-portal serve $(if $(DATA),"$(DATA)")

test: .venv/test.installed
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIOME) ci --error-on-warnings

benchmark: .venv/benchmark.installed
	$(BIN)/python -m benchmarks

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.13" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable "$(if $(filter site,$*),.,.[$*])"
	touch $@
