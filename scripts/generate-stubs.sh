#!/usr/bin/env bash
# Writes the Python stubs of protos/ into the given folder (default: the client's source).
set -euo pipefail
cd "$(dirname "$0")/.."
out=${1:-clients/python/src}
PATH=$PWD/.tools/protoc/bin:$PATH python -m grpc_tools.protoc -I protos \
  --python_out="$out" --grpc_python_out="$out" --mypy_out="quiet:$out" --mypy_grpc_out="quiet:$out" \
  protos/cocite/v1/*.proto
