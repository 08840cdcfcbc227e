# Every target sets up what it needs in .venv.
#   PYTHON  the interpreter that creates .venv:  make run PYTHON=python3.13
#   FLAGS   for the program that a target runs:  make run FLAGS="--server.port 8600"

PYTHON ?= python3
FLAGS =
BIN = .venv/bin
# Each worker starts a browser and servers of its own. FLAGS="-n 0" runs without workers.
PYTEST = $(BIN)/python -m pytest --numprocesses logical --dist worksteal

.PHONY: run test quick walk gallery lint bench

run: .venv/installed
	$(BIN)/python -m streamlit run app.py --server.address 127.0.0.1 $(FLAGS)

test: lint
	$(PYTEST) $(FLAGS)

# The core and the pages, without the static checks or a browser.
quick: .venv/installed-dev
	$(PYTEST) --ignore tests/browser $(FLAGS)

# Every control of every page, by touch over a slow link and by keyboard.
walk: .venv/installed-dev
	$(PYTEST) -m walk tests/browser/test_walk.py $(FLAGS)

# Screenshots of every scene, on one page.
gallery: .venv/installed-dev
	$(BIN)/python -m tests.browser.gallery $(FLAGS)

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
	@"$(PYTHON)" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))' \
		2>/dev/null || { \
		found=$$("$(PYTHON)" --version 2>&1) || found="not available"; \
		echo "Python 3.11 to 3.15 is needed, but $(PYTHON) is $$found."; \
		echo "Install one of those and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.13"; \
		exit 1; } >&2
	"$(PYTHON)" -m venv .venv
