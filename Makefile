PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
# Linux with glibc needs no compiler, and this keeps it so. Elsewhere a wheel can be missing.
WHEELS := $(if $(shell getconf GNU_LIBC_VERSION 2>/dev/null),--only-binary :all:,--prefer-binary)
OLDEST := .venv/oldest
OLDEST_TESTS := tests/api/test_input.py tests/api/test_moves.py tests/api/test_streams.py \
	tests/e2e/test_serve.py tests/e2e/test_wheel.py tests/fixtures tests/operations/test_metrics.py \
	tests/e2e/test_whole_games.py::test_four_bots_finish_a_game_with_default_options \
	tests/spec/test_openapi.py::test_the_file_is_not_stale tests/unit/arena/test_command.py
NPM := $(shell command -v npm)$(filter true,$(CI))
# A file stays in one process, so its servers start once. tests/conftest.py orders the files.
PARALLEL := -n 4 --dist loadfile --no-loadscope-reorder
NPM_INSTALL = npm install --prefix $(<D) --no-package-lock --no-audit --no-fund --silent && touch $@

.PHONY: run test test-oldest bench lint lint-python lint-web openapi redis

## Start the server. Flags go in ARGS: make run ARGS="--lan --port 9000"
run: .venv/.runtime redis
	@exec $(BIN)/cardtable serve $(ARGS)

## Run the tests. pytest's flags go in ARGS.
test: .venv/.dev redis $(if $(NPM),node_modules/.installed examples/typescript/node_modules/.installed)
	$(BIN)/pytest $(PARALLEL) $(ARGS)

## Run the tests that lean most on libraries, with the oldest versions that pyproject.toml allows.
test-oldest: $(OLDEST)/.installed redis
	$(OLDEST)/bin/pytest $(PARALLEL) $(OLDEST_TESTS) $(ARGS)

lint: lint-web lint-python

lint-python: .venv/.dev
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports

## Lint and type-check the web app. `npm run format` mends what it can.
ifneq ($(NPM),)
lint-web: node_modules/.installed
	npm run --silent lint
else
lint-web:
	@echo "Skipped the web app's lint and type check, which need npm."
endif

node_modules/.installed: package.json
	$(NPM_INSTALL)

%/node_modules/.installed: %/package.json
	$(NPM_INSTALL)

## Measure speed, beside boardgame.io where there is npm. ARGS="throughput --runs 5" picks.
bench: .venv/.dev redis $(if $(NPM),benchmarks/boardgameio/node_modules/.installed)
	$(BIN)/python -m benchmarks $(ARGS)

openapi: .venv/.runtime
	$(BIN)/python -m service.api.openapi.document > openapi.yaml
	$(BIN)/python -m service.api.openapi.asyncapi > asyncapi.yaml

redis: .venv/.runtime
	@$(BIN)/python -m service.cli.redis_program

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "cardtable needs Python 3.11 or later."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q $(WHEELS) -c constraints.txt -e .
	@touch $@

# uv is much faster, but only pip reads pip's settings, such as a developer's mirror.
.venv/.dev: .venv/.runtime
ifeq ($(CI),true)
	$(BIN)/pip install -q $(WHEELS) -c constraints.txt uv
	$(BIN)/uv pip install -q --python .venv --only-binary :all: -c constraints.txt -e '.[dev]'
else
	$(BIN)/pip install -q $(WHEELS) -c constraints.txt -e '.[dev]'
endif
	@touch $@

# The tools go in first, so that nothing they depend on can lift a lower bound.
$(OLDEST)/.installed: .venv/.dev
	$(BIN)/uv venv -q --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install -q --python $(OLDEST) --only-binary :all: -c constraints.txt \
		openapi-spec-validator psutil pytest pytest-timeout pytest-xdist requests
	$(BIN)/uv pip install -q --python $(OLDEST) --only-binary :all: --resolution lowest-direct \
		--upgrade -r pyproject.toml -e . \
		'$(shell grep -o 'hatchling>=[0-9.]*' pyproject.toml)'
	@touch $@
