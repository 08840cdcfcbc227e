# Every target sets up what it needs in .venv.
#   PYTHON  the interpreter that creates .venv:  make run PYTHON=python3.13
#   FLAGS   for Streamlit, pytest or the benchmarks:  make run FLAGS="--server.port 8600"

PYTHON ?= python3
FLAGS =
BIN = .venv/bin

.PHONY: run test lint bench

run: .venv/installed
	$(BIN)/python -m streamlit run app.py --server.address 127.0.0.1 $(FLAGS)

test: lint
	$(BIN)/python -m pytest $(FLAGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(FLAGS)

.venv/installed: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install -r requirements.txt
	@touch $@

.venv/installed-dev: requirements-dev.txt requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install -r requirements-dev.txt
	@touch .venv/installed $@

# pip arrives last, so an environment that was left half made is made again.
$(BIN)/pip:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		found=$$("$(PYTHON)" --version 2>&1) || found="not available"; \
		echo "Python 3.11 or later is needed, but $(PYTHON) is $$found."; \
		echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.13"; \
		exit 1; } >&2
	"$(PYTHON)" -m venv .venv
