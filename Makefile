PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: all install test lint benchmarks lock schema

all: $(INSTALLED)
	$(BIN)/snakemake --cores 8 all

install: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

benchmarks: $(INSTALLED)
	$(BIN)/pytest tests/benchmarks

lock: $(INSTALLED)
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --no-header --quiet --output-file envs/requirements.txt

schema: $(INSTALLED)
	$(BIN)/python -m fgner.experiment.config > workflow/schemas/config.schema.json

$(INSTALLED): pyproject.toml envs/requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info[:2] <= (3, 13) else \
		"TensorFlow and gensim need Python 3.11 to 3.13, not %d.%d; run: make PYTHON=python3.12" \
		% sys.version_info[:2])'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet uv
	@# uv installs in a fraction of pip's time, but has to be told of pip's index.
	index="$${PIP_INDEX_URL:-$$($(BIN)/pip config get global.index-url 2>/dev/null)}"; \
	$(BIN)/uv pip install --python $(BIN)/python $${index:+--default-index "$$index"} \
		--compile-bytecode --quiet --requirement envs/requirements.txt --editable .
	touch $@
