# `make run` serves the site, `make admin` makes an admin, `make test` runs every check.
# CONTRIBUTING.md describes the rest.

# Not `?=`: some shells export a HOST of their own, which must not open the site to the network.
HOST = 127.0.0.1
PORT ?= 8000
# The first Python on the PATH that is new enough. Or name one: make run PYTHON=/path/to/python
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python3.14; do \
	$$python -c '$(IS_NEW_ENOUGH)' 2>/dev/null && echo $$python && exit; done; echo python3)
# For pytest: make pytest ARGS="tests/blackjack -x"
ARGS =
WORKERS = 3

IS_NEW_ENOUGH = import sys; sys.exit(sys.version_info < (3, 11))
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps
LOCK = $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock"
TO_RUN = .venv/.installed-to-run
TO_TEST = .venv/.installed-to-test
NPM_PACKAGES = node_modules/.package-lock.json

unexport PYTHONDONTWRITEBYTECODE

.PHONY: run dev admin test quick lint compile pytest format messages tools lock check-lock

run: $(TO_RUN)
	@exec $(BIN)/python manage.py serve --host "$(HOST)" --port "$(PORT)"

dev: $(TO_RUN)
	@CARDSITE_DEBUG=on exec $(BIN)/python manage.py serve --reload --port "$(PORT)"

admin: $(TO_RUN)
	@$(BIN)/python manage.py createsuperuser

test: tools
	@$(MAKE) --no-print-directory --jobs 2 lint compile
	@$(MAKE) --no-print-directory pytest

lint: $(TO_TEST) $(NPM_PACKAGES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install biome check --error-on-warnings
	npx --no-install tsc
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

compile: $(TO_TEST)
	$(BIN)/python -m tests.harness.compiling

# A file stays on one worker, since its tests share servers and a browser. Reordered by their
# number of tests, the slowest files would come last.
pytest: $(TO_TEST) $(NPM_PACKAGES)
	$(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder \
		--durations 10 $(ARGS)

# The rules, models, views and consumers: all that needs no other process.
quick: compile
	$(BIN)/pytest --numprocesses 2 -m "not slow" $(ARGS)

format: $(TO_TEST) $(NPM_PACKAGES)
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	npx --no-install biome check --write

# Gathers the text to translate into cardsite/locale, then compiles what is translated there.
messages: $(TO_TEST)
	$(BIN)/python -m tests.harness.catalogs

tools:
	@.ci/tools "$(PYTHON)"

# Takes the latest of everything. To change only what must change: make lock UPGRADE=
UPGRADE = --upgrade
lock: $(TO_TEST)
	$(LOCK) $(UPGRADE) requirements.txt --output-file requirements.lock
	$(LOCK) $(UPGRADE) requirements-dev.txt --constraints requirements.lock \
		--output-file requirements-dev.lock
	@$(MAKE) --no-print-directory check-lock

# Every locked package has a wheel on each platform, for each Python that numba supports there.
check-lock: $(TO_TEST)
	@check() { platform=$$1; shift; for python; do echo "$$platform $$python"; \
		MACOSX_DEPLOYMENT_TARGET=15.0 $(BIN)/uv pip compile --quiet --only-binary :all: \
		--python-platform $$platform --python-version $$python requirements.lock >/dev/null || exit; \
		done; }; \
	for each in x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin windows; do \
		check $$each 3.11 3.12 3.13 3.14; done; \
	check x86_64-apple-darwin 3.11 3.12 3.13; \
	check aarch64-pc-windows-msvc 3.14

.venv/bin/pip:
	@$(PYTHON) -c '$(IS_NEW_ENOUGH)' 2>/dev/null || { \
		found=$$($(PYTHON) --version 2>&1) || found="not installed"; \
		echo "Cardsite needs Python 3.11 or newer, but $(PYTHON) is $$found."; \
		echo "Install a newer one (https://www.python.org/downloads/) and try again."; \
		echo "If it is not on the PATH: make run PYTHON=/path/to/python3.11"; exit 1; } >&2
	@$(PYTHON) -m venv .venv || { \
		echo "Could not make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv"; \
		exit 1; } >&2

$(TO_RUN): requirements.lock | .venv/bin/pip
	@echo "Installing what the site needs into .venv. The first time takes a minute or two."
	@$(INSTALL) --requirement requirements.lock
	@touch $@

# RLCard unpacks its tables when first imported. Workers that do it at once read them half written.
$(TO_TEST): requirements-dev.lock | .venv/bin/pip
	@echo "Installing what the tests need into .venv."
	@$(INSTALL) --no-compile --requirement requirements-dev.lock
	@$(BIN)/python -c "import rlcard.games.doudizhu"
	@touch $@ $(TO_RUN)

$(NPM_PACKAGES): package.json package-lock.json
	npm ci --no-audit --no-fund
