# Two processes of the site, with PostgreSQL, Redis and HTTPS. Settings go in .env, beside this.
name: cardsite

services:
  site:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    env_file: .env
    environment:
      DATABASE_URL: postgres://cardsite:${POSTGRES_PASSWORD:?Set it in .env}@postgres/cardsite
      REDIS_URL: redis://redis/0
    # Nightly backups, the secret key, static files and compiled bots.
    volumes: [site:/data]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    deploy:
      replicas: 2
    init: true
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: cardsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP: while it makes a new database it answers on its Unix socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cardsite]
      interval: 5s
      retries: 12
    shm_size: 256mb
    restart: unless-stopped

  redis:
    image: redis:7
    # It holds nothing that must outlast a restart.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      CARDSITE_URL: ${CARDSITE_URL:?Set it in .env}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

networks:
  default:
    # Otherwise Docker relays IPv6 visitors over IPv4, and they all share one address's limits.
    enable_ipv6: true

volumes:
  site:
  postgres:
  certificates:
