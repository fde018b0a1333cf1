PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-quick lint bench weights

demo: .venv/installed
	@$(BIN)/prdigest demo

# More workers than cores, since the tests of whole processes mostly wait.
test: .venv/installed-dev
	@.ci/install-github-schemas || echo "The tests that need GitHub's schemas will be skipped."
	$(BIN)/pytest -n 6 --dist worksteal

test-quick: .venv/installed-dev
	$(BIN)/pytest -n auto --ignore tests/process -k "not postgres"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change to the questions that a command is declared with.
weights: .venv/installed
	$(BIN)/python -c 'from bot.app.commands.catalog import write_weights; write_weights()'

# make bench MBOX=list.mbox measures your own mail too.
bench: .venv/installed-dev .tools/perceval/bin/perceval
	$(BIN)/python -m tests.bench $(if $(MBOX),--mbox $(MBOX))

# A peer to measure against. It is under the GPL, so it gets an environment of its own.
.tools/perceval/bin/perceval:
	$(PYTHON) -m venv .tools/perceval
	.tools/perceval/bin/pip install --quiet --disable-pip-version-check perceval==1.6.1

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@$(BIN)/python -m compileall -q bot
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev,postgres]'
	@$(BIN)/python -m compileall -q bot
	@touch $@ .venv/installed
