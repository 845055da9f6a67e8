# The API, two workers and Redis, each in a container of its own: docker compose up --build
name: cardtable

x-cardtable: &cardtable
  build: .
  restart: unless-stopped
  environment:
    CARDTABLE_REDIS_URL: redis://redis:6379
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *cardtable
    command: [api, --api-processes, "2"]
    networks: [default, storage]
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *cardtable
    command: [worker]
    networks: [storage]
    deploy:
      replicas: 2
    # A worker serves no HTTP. The API's own check fails when no worker is running.
    healthcheck:
      disable: true

  redis:
    # The Dockerfile takes its Redis from the same image, so that it can restore these backups.
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    networks: [storage]
    volumes:
      - games:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 60s

networks:
  # Redis has no password here, so only these containers can reach it.
  storage:
    internal: true

volumes:
  games:
