# One Gustlab server with SQLite, behind Caddy for automatic HTTPS. Settings are in .env.

services:
  gustlab:
    extends: { file: services.yaml, service: gustlab }
    volumes:
      - data:/data

  caddy:
    extends: { file: services.yaml, service: caddy }
    environment:
      UPSTREAM: gustlab:${GUSTLAB_PORT:-8000}

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24

volumes:
  data:
  certificates:
