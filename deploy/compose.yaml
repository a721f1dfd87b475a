# Put DOMAIN, SECRET_KEY and POSTGRES_PASSWORD in deploy/.env. See docs/hosting.md.
name: cheat-table

x-site: &site
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  ulimits: {nofile: 65536}
  volumes: ["data:/data"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  environment:
    DATABASE_URL: postgres://cheat:${POSTGRES_PASSWORD:?letters and digits only}@postgres/cheat
    REDIS_URL: redis://redis:6379/0
    SITE_URL: https://${DOMAIN:?such as cheat.example}
    SECRET_KEY: ${SECRET_KEY:?at least 50 random characters}
    PROXIES: ${PROXIES:-1}
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
    TIME_ZONE: ${TIME_ZONE:-UTC}

services:
  web:
    <<: *site
    command: [web, --host, "::"]  # IPv4 too. Caddy finds both of its addresses.
    deploy: {replicas: 2}
  worker:
    <<: *site
    command: worker
    deploy: {replicas: 2}
  beat:
    <<: *site
    command: beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment: {POSTGRES_USER: cheat, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}"}
    volumes: ["games:/var/lib/postgresql/data"]
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, cheat], interval: 2s, retries: 30}
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default: {enable_ipv6: true}  # or every IPv6 visitor would seem to come from the gateway

volumes:
  data:
  games:
  certificates:
