# What compose.yaml and compose.cluster.yaml have in common. It is not started by itself.

services:
  gustlab:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    env_file: .env
    # These win over .env, so each one that is a mere default asks .env first.
    environment:
      GUSTLAB_PUBLIC_URL: ${GUSTLAB_PUBLIC_URL:-https://${DOMAIN}}
      GUSTLAB_TRUSTED_PROXIES: ${GUSTLAB_TRUSTED_PROXIES:-172.29.80.0/24}

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    ulimits:
      nofile: 65536
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in docker/.env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  certificates:
