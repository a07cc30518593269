# Each target first sets up what it needs. PYTHON=... chooses the interpreter for a new .venv.

# Plain assignments, because some shells export a HOST of their own.
HOST =
PORT =
# Passed to pytest or the benchmarks: make test ARGS=tests/rulebook
ARGS =

BIN = .venv/bin
# macOS does not look for Homebrew's Pango by itself, and drops this variable when it starts a shell.
LIBRARIES = $(if $(wildcard /opt/homebrew/lib),DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib:/usr/local/lib:/usr/lib)
COMPILE = $(BIN)/uv pip compile --quiet --universal --python-version 3.11

# These only indent: a formatter that moved tags would change the spaces between inline elements.
DJHTML = $(BIN)/djhtml --tabwidth 2 templates
DJCSS = $(BIN)/djcss --tabwidth 2 static

# A process for each core, and ARGS=-n0 for none. Redis has databases for eight.
# Without cached bytecode, each process would compile the project and its tests afresh.
PYTEST = $(LIBRARIES) PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --numprocesses=logical --maxprocesses=8

.PHONY: run demo check test bench lint format requirements runtime-packages dev-packages

run: runtime-packages
	@sh scripts/pango.sh --once || echo "Going on without Pango: sheets will print from the browser."
	@$(LIBRARIES) $(BIN)/geoza serve $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

demo: runtime-packages
	@$(BIN)/geoza demo

check: lint
	$(PYTEST) -m "not slow" $(ARGS)

test: dev-packages
	@sh scripts/pango.sh
	@sh scripts/chromium.sh
	$(PYTEST) $(ARGS)

bench: dev-packages
	@sh scripts/pango.sh --once || true
	$(LIBRARIES) $(BIN)/python -m benchmarks $(ARGS)

# These load the settings, which must not touch the data of a real site.
lint: export GEOZA_DATA_DIR = $(CURDIR)/.venv/lint-data
lint: export DATABASE_URL =
lint: dev-packages
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(DJHTML) --check
	$(DJCSS) --check
	@! LC_ALL=C.UTF-8 grep -rnE --include='*.html' --include='*.css' '.{161}' templates static || \
		{ echo "These lines are over 160 characters. Break them, at 120 if you can."; exit 1; }
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

format: dev-packages
	$(BIN)/ruff format
	$(DJHTML)
	$(DJCSS)

requirements: dev-packages
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) --extra dev -c requirements.txt pyproject.toml -o requirements-dev.txt

runtime-packages:
	@sh scripts/venv.sh requirements.txt

dev-packages:
	@sh scripts/venv.sh requirements-dev.txt
