# Untested: this has never been started, for want of a Docker engine.
# Settings go in a file named .env beside this one; see docs/operating.md.
name: morigard

x-morigard: &morigard
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: .env
  environment:
    DATABASE_URL: postgres://morigard:${POSTGRES_PASSWORD}@postgres:5432/morigard
    REDIS_URL: redis://redis:6379/0
    MORIGARD_PUBLIC_URL: ${MORIGARD_PUBLIC_URL:-http://localhost:8000}
  volumes:
    - data:/data # the generated secret key, which both need, the compiled search and backups
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *morigard
    command: ["serve", "--host", "0.0.0.0", "--workers", "2"]
    ports:
      - "127.0.0.1:8000:8000" # for a proxy on the host, which ends TLS
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *morigard
    command: ["worker"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: morigard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets a new database up answers on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "morigard"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--appendonly", "no"] # it holds nothing that cannot be lost

volumes:
  data:
  postgres:
