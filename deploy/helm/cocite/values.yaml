# With these defaults the services run the local models, which their images hold. See values-google.yaml for Google.

image:
  # Images are named PREFIX/SERVICE:TAG.
  prefix: cocite
  tag: "" # The chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: []

# The chart creates no secret. These name ones that exist in the namespace.
secrets:
  # Key "url": a postgresql:// URL of a database with pgvector.
  database: cocite-database
  # Key "key": the API key that makes the others.
  adminKey: cocite-admin-key
  # Keys "ca.crt", "tls.crt" and "tls.key", for mutual TLS between the services.
  internalTls: cocite-internal-tls
  # Keys "tls.crt" and "tls.key", for callers. Empty if an ingress or a mesh ends TLS instead.
  publicTls: cocite-public-tls

clusterDomain: cluster.local

# The names by which browsers and HTTP callers reach the gateway, beside those of its Service.
httpHosts: []

# COCITE_* settings for every service. A service's own `settings` win.
settings: {}

# Single sign-on. `network.issuerEgress` must let the gateway reach each issuer, and the API server for service accounts.
oidc:
  # As COCITE_OIDC_ISSUERS takes them.
  issuers: []
  # A secret with the key "secret", if the console's client has one.
  clientSecret: ""
  # This cluster's service accounts. They count once there are grants, such as
  # {subject: "system:serviceaccount:support:helpdesk", access: read, collections: [manuals]}.
  serviceAccounts:
    # As `kubectl get --raw /.well-known/openid-configuration` gives it.
    issuer: https://kubernetes.default.svc.cluster.local
    audience: cocite
    grants: []

# For Workload Identity. Only the services with `usesModels` run under this account.
modelAccount:
  annotations: {}

# Everything else is denied. Each list holds the `from` or `to` peers of a NetworkPolicy.
network:
  callers:
    - podSelector:
        matchLabels: {cocite-client: "true"}
  database:
    port: 5432
    peers:
      - podSelector:
          matchLabels: {app.kubernetes.io/name: postgresql}
  dns:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: kube-system}
    # Link-local resolvers, which no selector matches: GKE's Cloud DNS, and NodeLocal DNSCache. Only port 53 is opened.
    - ipBlock: {cidr: 169.254.169.254/32}
    - ipBlock: {cidr: 169.254.20.10/32}
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Whole egress rules: for every service, such as to a trace collector, for those with `usesModels`, and for the gateway.
  egress: []
  modelEgress: []
  issuerEgress: []

autoscaling:
  targetCpuPercent: 70

# Each of a service's pods may open its `connections` to PostgreSQL. With the fewest replicas that comes to 59, and to 92
# during a rollout. Before the autoscalers go further, put PgBouncer in front or raise max_connections from 100.
services:
  gateway:
    image: gateway
    port: 50051
    usesDatabase: true
    connections: 6
    replicas: {min: 2, max: 6}
    settings: {COCITE_INGEST_WORKERS: "0"}
    resources:
      requests: {cpu: 250m, memory: 256Mi}
      limits: {cpu: "2", memory: 1Gi}
  # The gateway's image again. It takes no calls from outside, and reads and indexes what was added.
  worker:
    image: gateway
    port: 50051
    usesDatabase: true
    connections: 4
    replicas: {min: 2, max: 6}
    # The defaults count the node's cores, not the pod's. A hungry file must meet its cap before the pod meets its limit.
    settings: {COCITE_INGEST_WORKERS: "2", COCITE_MAX_PARSE_MEMORY_BYTES: "1610612736"}
    resources:
      requests: {cpu: 250m, memory: 512Mi}
      limits: {cpu: "2", memory: 4Gi}
  resolver:
    image: resolver
    port: 50052
    replicas: {min: 2, max: 6}
    settings: {}
    resources:
      requests: {cpu: 100m, memory: 96Mi}
      limits: {cpu: "1", memory: 512Mi}
  knowledge:
    image: knowledge
    port: 50053
    usesDatabase: true
    usesModels: true
    connections: 8
    replicas: {min: 2, max: 6}
    settings: {COCITE_MODEL_THREADS: "2", COCITE_EXTRACTION_WORKERS: "0"}
    resources:
      requests: {cpu: 500m, memory: 1Gi}
      limits: {cpu: "2", memory: 3Gi}
  # KnowledgeTier's image again. It takes no calls, and extracts claims.
  extractor:
    image: knowledge
    port: 50053
    usesDatabase: true
    usesModels: true
    connections: 4
    replicas: {min: 1, max: 6}
    settings: {COCITE_MODEL_THREADS: "2", COCITE_EXTRACTION_WORKERS: "2"}
    resources:
      requests: {cpu: 500m, memory: 1Gi}
      limits: {cpu: "2", memory: 3Gi}
  synthesis:
    image: synthesis
    port: 50054
    usesDatabase: true
    usesModels: true
    connections: 8
    replicas: {min: 2, max: 10}
    settings: {COCITE_MODEL_THREADS: "2", COCITE_EMBEDDING_WORKERS: "0"}
    resources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {cpu: "2", memory: 3Gi}
  # Synthesis's image again. It takes no calls, and gives passages their vectors.
  embedder:
    image: synthesis
    port: 50054
    usesDatabase: true
    usesModels: true
    connections: 3
    replicas: {min: 1, max: 6}
    settings: {COCITE_MODEL_THREADS: "2", COCITE_PRELOAD_MODELS: embedder}
    resources:
      requests: {cpu: 500m, memory: 512Mi}
      limits: {cpu: "2", memory: 1Gi}
