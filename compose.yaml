# Untested: this has never been started, for want of a Docker engine.
# Settings go in a file named .env beside this one; see docs/operating.md.
# There, put a value that has a $ in single quotes: POSTGRES_PASSWORD='pa$word'.
name: morigard

# Docker's default keeps a container's log for ever.
x-logging: &logging
  driver: json-file
  options:
    max-size: 20m
    max-file: "5"

x-morigard: &morigard
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  logging: *logging
  env_file: .env
  environment:
    DATABASE_URL: postgres://morigard@postgres:5432/morigard
    PGPASSWORD: ${POSTGRES_PASSWORD} # apart from the URL, where characters such as / and # would need escaping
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
    logging: *logging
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
    logging: *logging
    command: ["redis-server", "--save", "", "--appendonly", "no"] # it holds nothing that cannot be lost

volumes:
  data:
  postgres:
