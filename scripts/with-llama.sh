#!/usr/bin/env bash
# Runs a command while a real llama.cpp server answers on loopback, and stops the server afterwards.
#
#   scripts/with-llama.sh .venv/bin/pytest tests/llm
#
# The command gets the server's address as COCITE_TEST_LLM_URL. On first use llama.cpp comes from conda-forge and a
# small model from Hugging Face; both are kept in TOOLS (default: .tools).
set -euo pipefail

[ $# -gt 0 ] || { echo "usage: $0 COMMAND [ARGUMENT...]" >&2; exit 2; }

root=$(cd "$(dirname "$0")/.." && pwd)
tools=${TOOLS:-$root/.tools}
python=${PYTHON:-$root/.venv/bin/python}
server=$tools/llama/bin/llama-server
model=$tools/smollm2-135m-instruct.gguf

if [ ! -x "$server" ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    { echo "llama.cpp is installed from conda-forge: put micromamba, mamba or conda on the PATH" >&2; exit 1; }
  "$conda" create --yes --quiet --prefix "$tools/llama" --override-channels --channel conda-forge 'llama.cpp=*=cpu*' >&2
fi
[ -f "$model" ] || "$python" "$root/scripts/convert_to_gguf.py" "$model"

port=$("$python" -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
log=$(mktemp)
"$server" --model "$model" --host 127.0.0.1 --port "$port" --ctx-size 4096 --parallel 1 --seed 1 \
  --threads "${LLAMA_THREADS:-1}" >"$log" 2>&1 &
pid=$!
trap 'kill "$pid" 2>/dev/null || true; wait "$pid" || true; rm -f "$log"' EXIT

is_ready() {
  "$python" -c 'import http.client, sys
server = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]), timeout=5)
server.request("GET", "/health")
sys.exit(server.getresponse().status != 200)' "$port" 2>/dev/null
}

deadline=$((SECONDS + 120))
until is_ready; do
  if ! kill -0 "$pid" 2>/dev/null || [ "$SECONDS" -ge "$deadline" ]; then
    tail -n 20 "$log" >&2
    echo "llama-server did not become ready" >&2
    exit 1
  fi
  sleep 0.5
done

COCITE_TEST_LLM_URL="http://127.0.0.1:$port/v1" "$@"
