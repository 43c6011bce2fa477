#!/usr/bin/env bash
# Runs a command beside PostgreSQL with pgvector and a Kubernetes API server, all on loopback, and stops them again.
# The programs come from conda-forge, through micromamba.
set -euo pipefail

# Outside the checkout, because as root PostgreSQL runs as another user, who must be able to read it.
tools=${CLUSTER_TOOLS:-/var/tmp/cocite-cluster-$(id -u)}
if [[ ! -x $tools/bin/helm ]]; then
  micromamba create --quiet --yes --prefix "$tools" --override-channels --channel conda-forge \
    postgresql pgvector etcd kubernetes-server kubernetes-client kubernetes-helm
fi
export PATH=$PATH:$tools/bin

work=$(mktemp -d)
chmod 755 "$work"
mkdir "$work/postgres"
as_owner=()
if ((EUID == 0)); then
  chown nobody "$work/postgres"
  as_owner=(runuser -u nobody --)
fi
read -r postgres_port etcd_port peer_port api_port < <(python3 -c '
import socket
print(*(s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(4)]))')

# Tests use this too, to restart the database.
cat >"$work/pg_ctl" <<SCRIPT
#!/bin/sh
cd / && exec ${as_owner[*]} "$tools/bin/pg_ctl" --silent --wait -D "$work/postgres/data" -l "$work/postgres/log" \\
  -o "-p $postgres_port -k $work/postgres -c listen_addresses=127.0.0.1 -c max_connections=400" "\$@"
SCRIPT
chmod +x "$work/pg_ctl"

started=()
stop() {
  ((${#started[@]} == 0)) || { kill -KILL "${started[@]}" && wait "${started[@]}"; } 2>/dev/null || true
  "$work/pg_ctl" stop --mode immediate || true
  rm -rf "$work"
}
trap stop EXIT

(cd / && "${as_owner[@]}" "$tools/bin/initdb" -A trust -E UTF8 -U postgres -D "$work/postgres/data" >/dev/null)
"$work/pg_ctl" start

token=$(python3 -c 'import secrets; print(secrets.token_hex(16))')
(umask 077 && echo "$token,admin,admin,system:masters" >"$work/tokens.csv")
"$tools/bin/openssl" genrsa -out "$work/accounts.key" 2048 2>/dev/null
"$tools/bin/etcd" --data-dir "$work/etcd" --listen-peer-urls "http://127.0.0.1:$peer_port" \
  --listen-client-urls "http://127.0.0.1:$etcd_port" --advertise-client-urls "http://127.0.0.1:$etcd_port" \
  --initial-advertise-peer-urls "http://127.0.0.1:$peer_port" --initial-cluster "default=http://127.0.0.1:$peer_port" \
  >"$work/etcd.log" 2>&1 &
started+=($!)
"$tools/bin/kube-apiserver" --etcd-servers "http://127.0.0.1:$etcd_port" --cert-dir "$work/certificates" \
  --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$api_port" --endpoint-reconciler-type none \
  --token-auth-file "$work/tokens.csv" --service-cluster-ip-range 10.96.0.0/24 \
  --service-account-issuer https://localhost --service-account-key-file "$work/accounts.key" \
  --service-account-signing-key-file "$work/accounts.key" >"$work/apiserver.log" 2>&1 &
started+=($!)

export KUBECONFIG=$work/kubeconfig
(umask 077 && cat >"$KUBECONFIG") <<CONFIG
apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
users: [{name: test, user: {token: "$token"}}]
clusters:
  - name: test
    cluster: {server: "https://127.0.0.1:$api_port", certificate-authority: "$work/certificates/apiserver.crt"}
CONFIG
waited=0
until "$tools/bin/kubectl" get --raw /readyz >/dev/null 2>&1; do
  if ((++waited > 240)); then
    tail "$work/apiserver.log" >&2
    exit 1
  fi
  sleep 0.5
done

COCITE_TEST_POSTGRES=postgresql://postgres@127.0.0.1:$postgres_port/postgres \
  COCITE_TEST_PG_CTL=$work/pg_ctl COCITE_TEST_KUBECONFIG=$KUBECONFIG COCITE_TEST_CLUSTER_BIN=$tools/bin "$@"
