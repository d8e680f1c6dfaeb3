# Each target sets up what it needs in .venv. `make run ARGS="--port 9000"` passes options on.

CHECK_PYTHON := -I server/gustlab_server/pythons.py
PYTHON ?= $(or $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name $(CHECK_PYTHON) 2>/dev/null && echo $$name && break; done),python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e
COMPILE := $(BIN)/python -c "import gustlab; gustlab.warm_up()"
# Many tests wait for servers, so there is a worker more than two cores would have.
PYTEST := $(BIN)/python -m pytest -n 3 --dist loadfile
# Installing builds the pages, so a change to them installs again.
PAGES := $(shell find web tools locale -name node_modules -prune -o -name generated -prune -o -type f ! -name '*.pyc' -print)

.PHONY: run watch catalogue test test-browser test-install test-image test-cluster test-bounds kernels lint bench

run: .venv/has-run
	@$(BIN)/gustlab $(ARGS)

# Beside `make run`: builds the pages again at each change.
watch: .venv/has-pages
	$(BIN)/python -m tools.pages --watch

catalogue: .venv/has-pages
	$(BIN)/python -m tools.catalogue

test: kernels
	$(PYTEST) --ignore tests/web --ignore tests/hosting/test_install.py $(ARGS)

test-browser: kernels
	@$(BIN)/python -m tests.install_browser
	$(PYTEST) tests/web $(ARGS)

# Asked for by name, these tests fail without redis-server and nginx instead of being left out.
test-cluster: kernels
	GUSTLAB_TEST_REQUIRE_PROGRAMS=1 $(PYTEST) -m cluster tests/server $(ARGS)

# Each way of installing, with each of PYTHONS="python3.11 python3.15".
test-install: .venv/has-test
	GUSTLAB_TEST_PYTHONS="$(PYTHONS)" $(BIN)/python -m pytest tests/hosting/test_install.py $(ARGS)

# Builds the container image with buildah, as root, and serves from it. BASE replaces its base image.
test-image: .venv/has-test
	GUSTLAB_TEST_BASE_IMAGE="$(BASE)" $(BIN)/python -m pytest tests/hosting/image.py $(ARGS)

# Numba checks no array bounds unless told to.
WITHOUT_KERNELS := cache fits formula lesson_problems loading
test-bounds: .venv/has-test
	NUMBA_BOUNDSCHECK=1 $(COMPILE)
	NUMBA_BOUNDSCHECK=1 $(PYTEST) tests/physics $(WITHOUT_KERNELS:%=--ignore tests/physics/test_%.py) $(ARGS)

# Compiled once beforehand, or else every test process would compile them for itself.
# Bytecode too, for where Python is set to write none: the tests start hundreds of servers.
kernels: .venv/has-test
	$(BIN)/python -m compileall -q physics server
	$(COMPILE)

lint: .venv/has-lint .venv/has-bench node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python .ci/web_imports.py web
	$(BIN)/python -m tools.catalogue --check
	$(BIN)/python -m tools.pages
	$(BIN)/python -m tools.protocol_types
	npx biome ci --error-on-warnings
	npx tsc --project web

bench: .venv/has-bench
	-@$(MAKE) --no-print-directory node_modules/.installed
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || { echo "Gustlab needs Python 3.11 to 3.15." >&2; exit 1; }
	@$(PYTHON) $(CHECK_PYTHON)
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml constraints.txt $(PAGES) | $(BIN)/pip
	@echo "Installing Gustlab into .venv. The first time takes about a minute."
	@$(INSTALL) .
	@touch $@

# One stamp for each extra in pyproject.toml. .venv/has-test+lint installs two at once.
COMMA := ,
.venv/has-bench: $(PAGES)
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[$(subst +,$(COMMA),$*)]"
	@touch $(addprefix .venv/has-,$(subst +, ,$*))

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
