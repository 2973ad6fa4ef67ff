PYTHON ?= python3
BIN := .venv/bin
AXE_VERSION := 4.14.1

.PHONY: run serve test check bench docs axe

run: .venv/core.stamp
	@$(BIN)/nightfight demo

serve: .venv/all.stamp
	@$(BIN)/nightfight serve

test: .venv/test.stamp
	$(BIN)/pytest -n auto --dist loadfile

check: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Compiled first, as pip does for the packages that it installs and that we are measured against.
bench: .venv/dev.stamp
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m bench $(ONLY)

docs: .venv/core.stamp
	$(BIN)/python docs/refresh.py

# The checker of accessibility, without which its tests are skipped.
axe: | $(BIN)/pip
	npm install --silent --no-save --ignore-scripts --prefix .venv/axe axe-core@$(AXE_VERSION)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "nightfight needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# One stamp for each extra, so that the demo installs no more than it needs.
.venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.$(filter-out [core],[$*])'
	@touch $@
