# Set GEOZA_URL and POSTGRES_PASSWORD in a file named .env beside this one; see docs/hosting.md.

x-geoza: &geoza
  build: .
  init: true
  restart: unless-stopped
  environment:
    GEOZA_URL: ${GEOZA_URL:?set it to the address that players will open}
    DATABASE_URL: postgres://geoza@postgres/geoza
    # Kept out of the URL, where its punctuation would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    REDIS_URL: redis://redis:6379/0
    GEOZA_DISCORD_URL: ${GEOZA_DISCORD_URL-https://discord.com}
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  migrate:
    <<: *geoza
    command: geoza migrate
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *geoza
    command: geoza serve --workers 3
    ports:
      # Only this machine's proxy can reach it, unless GEOZA_PORT says otherwise.
      - "${GEOZA_PORT:-127.0.0.1:8000}:8000"
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 15s
      timeout: 15s
      start_period: 60s

  worker:
    <<: *geoza
    command: celery --app geoza_site.celery worker --concurrency 2
    healthcheck:
      test: [CMD, celery, --app, geoza_site.celery, inspect, ping, --timeout, "3"]
      interval: 60s
      timeout: 30s
      start_period: 60s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: geoza
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, because a new database first runs a set-up server on its Unix socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, geoza]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # It only carries messages, so it keeps nothing on disk.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
