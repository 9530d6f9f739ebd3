PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/installed
INSTALL := --constraint constraints.txt --editable

.PHONY: help book serve test test-fast lab lint pdf handouts bench constraints clean

help:
	@echo "make book         build the book into _build/html"
	@echo "make serve        serve the built book on this machine"
	@echo "make test         run every test"
	@echo "make test-fast    run the unit tests alone"
	@echo "make lab          edit the chapters in JupyterLab"
	@echo "make lint         check style, types and layers (needs npm)"
	@echo "make pdf          typeset the book as one PDF (needs TeX)"
	@echo "make handouts     print the slides as PDF handouts (needs Chromium or Chrome)"
	@echo "make bench        time the learners beside scikit-learn (options: ARGS=--help)"
	@echo "make constraints  pin the dependencies again after editing pyproject.toml"
	@echo "make clean        delete the built book and its cached outputs"

book: $(READY)
	$(BIN)/jupyter-book build . --warningiserror --keep-going
	@echo "The book is in $(CURDIR)/_build/html. To read it and run its code: make serve"

serve: $(READY)
	@test -f _build/html/index.html || $(MAKE) book
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory _build/html $(PORT)

test: $(READY)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

test-fast: $(READY)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 -m "not slow" tests $(ARGS) \
		--ignore tests/browser --ignore tests/exercises

lab: $(READY)
	$(BIN)/jupyter lab --LabApp.app_settings_dir="$(CURDIR)/_ext/lab" book/index.md $(ARGS)

lint: $(READY) node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

pdf: $(READY)
	$(BIN)/python tools/pdf.py

handouts: book
	$(BIN)/python tools/handouts.py $(ARGS)

bench: $(READY)
	-$(call install,".[bench]")
	$(BIN)/python -m benchmarks $(ARGS)

constraints: $(READY)
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--no-annotate --no-header pyproject.toml --output-file constraints.txt

clean:
	rm -rf _build

# uv is much the faster; pip takes over where only pip is set up to reach an index.
install = $(BIN)/uv pip install --quiet --python .venv --compile-bytecode $(INSTALL) $(1) \
	|| $(BIN)/pip install --quiet $(INSTALL) $(1)

node_modules/installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs npm, which comes with Node.js."; exit 1; }
	npm ci --loglevel=error
	@touch $@

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("lecturelib needs Python 3.11 or later. Name one, as in: make book PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	@echo "Installing into .venv; this takes about a minute, once."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check uv
	@$(call install,".[dev]")
	@touch $@
