# The four services on PostgreSQL, on one machine:
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16) COCITE_ADMIN_KEY=$(openssl rand -hex 24)
#   docker compose -f deploy/compose.yaml up --build
name: cocite

x-build: &build
  context: ..
  dockerfile: deploy/Dockerfile

x-service: &service
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 60s
  depends_on:
    postgres: {condition: service_healthy}

x-database: &database
  COCITE_DATABASE_URL: postgresql://cocite:${POSTGRES_PASSWORD:?}@postgres/cocite

# These three publish no port, so only the gateway reaches them.
x-internal: &internal
  COCITE_HOST: 0.0.0.0
  COCITE_ALLOW_UNAUTHENTICATED: "true"

services:
  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cocite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cocite]
      interval: 2s
      retries: 30

  resolver:
    <<: *service
    build: {<<: *build, target: resolver}
    environment: *internal

  knowledge:
    <<: *service
    build: {<<: *build, target: knowledge}
    environment: {<<: [*internal, *database]}

  synthesis:
    <<: *service
    build: {<<: *build, target: synthesis}
    environment: {<<: [*internal, *database]}

  gateway:
    <<: *service
    build: {<<: *build, target: gateway}
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]
    environment:
      <<: *database
      COCITE_HOST: 0.0.0.0
      COCITE_HTTP_PORT: "8080"
      COCITE_REQUIRE_KEYS: "true"
      COCITE_ADMIN_KEY: ${COCITE_ADMIN_KEY:?}
      COCITE_RESOLVER_TARGET: resolver:50052
      COCITE_KNOWLEDGE_TARGET: knowledge:50053
      COCITE_SYNTHESIS_TARGET: synthesis:50054

volumes:
  postgres:
