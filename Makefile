# Each target makes its environment, then only calls doit or pytest.
PYTHON ?= python3
VENV ?= .venv

.PHONY: demo test node-tools windows
demo: $(VENV)/installed
	$(VENV)/bin/doit demo

test: $(VENV)/installed
	$(VENV)/bin/pytest -n auto $(PYTEST_OPTIONS)

# Optional: ESLint and Khronos' glTF validator. Without them, their tests skip.
node-tools:
	npm install --silent --no-save --no-package-lock --prefix . eslint@9 @eslint/js@9 globals@16 gltf-validator

# The demo and the tests on a Windows Python, under Wine: see docs/windows.md.
windows:
	.ci/windows doit demo out=build/windows/out
	.ci/windows pytest -n auto

$(VENV)/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Needs Python 3.11 or later: add PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable ".[dev]"
	touch $@
