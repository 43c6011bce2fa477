PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv
# With the default shell, some versions of make look for simple commands on the PATH that they started with.
SHELL := bash
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: fit test-fit install demo test test-cluster test-ui test-sso test-extras faults test-llm lint format protos proto-image constraints bench bench-peer clean

install: .venv/.installed

$(UV):
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.installed: pyproject.toml constraints.txt | $(UV)
	$(UV) pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt --editable '.[buckets,dev,speech]'
	$(BIN)/python -m compileall -q clients services
	touch $@

# Stubs demand their generator's grpcio and protobuf or newer, so an old one keeps the client usable on older stacks.
.tools/protoc/.installed: | $(UV)
	$(UV) venv --quiet --allow-existing --python $(BIN)/python .tools/protoc
	$(UV) pip install --quiet --python .tools/protoc/bin/python grpcio-tools==1.71.2 mypy-protobuf==3.6.0
	touch $@

demo: install
	rm -rf .demo
	COCITE_DATA="$(CURDIR)/.demo" bash examples/demo.sh

test: install .tools/protoc/.installed
	python -m cocite_models
	COCITE_MODEL_THREADS=1 pytest --quiet --numprocesses 2 --dist loadfile

test-cluster: install
	scripts/with-cluster.sh pytest --quiet tests/cluster
	scripts/with-cluster.sh pytest --quiet --numprocesses 2 --dist loadfile -m postgres

test-ui: install
	pytest --quiet tests/ui

.tools/oidc/.installed:
	npm install --silent --prefix .tools/oidc --no-package-lock --ignore-scripts oidc-provider@8.8.1
	touch $@

test-sso: install .tools/oidc/.installed
	pytest --quiet tests/sso

.tools/rclone/bin/rclone:
	micromamba create --quiet --yes --prefix "$(CURDIR)/.tools/rclone" --override-channels --channel conda-forge rclone

test-extras: install .tools/rclone/bin/rclone
	pytest --quiet tests/extras

faults: install
	COCITE_TEST_FAULTS=$(COUNT) COCITE_TEST_SEED=$(SEED) COCITE_TEST_FAULT_SECONDS=$(LIMIT) scripts/with-cluster.sh \
		pytest --quiet --capture=no tests/cluster/test_faults.py -k acknowledged_writes

test-llm: install
	scripts/with-llama.sh pytest --quiet tests/llm

# The scorer's features include the checker's opinion, so it comes second.
fit: install .tools/torch/.installed
	.tools/torch/bin/python -m training.checker "$(or $(DATA),$(error name the DATA folder: see training/README.md))"
	python -m training.scorer "$(DATA)"
	python -m training.pairing "$(DATA)"

test-fit: install .tools/torch/.installed
	scratch=$$(mktemp -d) && .tools/torch/bin/python -m training.checker $$scratch --most 40 --work $$scratch \
		--out $$scratch/adapter.safetensors && rm -r $$scratch
	scratch=$$(mktemp -d) && python -m training.scorer --most 12 --cache $$scratch --output $$scratch/weights.json \
		&& rm -r $$scratch

.tools/torch/.installed: pyproject.toml constraints.txt | $(UV)
	$(PYTHON) -m venv .tools/torch
	.tools/torch/bin/pip install --quiet torch==2.13.0
	$(UV) pip install --quiet --python .tools/torch/bin/python --constraint constraints.txt --editable .
	touch $@

lint: install
	ruff check .
	ruff format --check .
	mypy
	lint-imports
	buf lint protos
	buf breaking protos --against protos/released.binpb

format: install
	ruff check --fix .
	ruff format .

protos: .tools/protoc/.installed
	scripts/generate-stubs.sh

# Run this at a release: `make lint` refuses any change that would break a client built against the image.
proto-image: install
	buf build protos --exclude-source-info --output protos/released.binpb

constraints: | $(UV)
	$(UV) pip compile --quiet --all-extras --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

# Cold starts are timed with compiled bytecode, as an installed wheel has it.
bench: install
	python -m compileall -q clients services
	python -m benchmarks $(FOLDER)
	scripts/with-cluster.sh python -m benchmarks.vector_index
	scripts/with-cluster.sh python -m benchmarks.sharing

.tools/haystack/.installed: benchmarks/peer/requirements.txt
	$(PYTHON) -m venv .tools/haystack
	.tools/haystack/bin/pip install --quiet torch==2.13.0
	.tools/haystack/bin/pip install --quiet --requirement $<
	touch $@

bench-peer: install .tools/haystack/.installed
	python -m benchmarks.peer .tools/haystack/bin/python "$(or $(FOLDER),$(error name a FOLDER))" \
		"$(or $(QUESTIONS),$(error name the QUESTIONS))"

clean:
	rm -rf .venv .tools .demo dist
