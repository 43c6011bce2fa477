#!/bin/sh
# Installs one service, and only what it needs, into a new environment. Needs uv.
#   deploy/install.sh SERVICE FOLDER [EXTRA]
set -eu
service=$1
environment=$2
extra=${3:-}
cd "$(dirname "$0")/.."

# By path, because these names are not published.
set -- ./clients/python ./services/lib/text ./services/lib/runtime "./services/$service${extra:+[$extra]}"
case $service:$extra in knowledge:* | synthesis:* | *:speech) set -- "$@" ./services/lib/models ;; esac

uv venv --quiet --python "${PYTHON:-python3}" "$environment"
uv pip install --quiet --python "$environment/bin/python" --constraint constraints.txt "$@"
