# Two Gustlab nodes sharing Redis. Caddy provides HTTPS, and nginx sends each request to the node
# that runs its room. To add a node, copy node2 with a new address and list it in nginx/site.conf.

x-store: &store
  GUSTLAB_STORE: ${GUSTLAB_STORE:-redis://:${REDIS_PASSWORD}@redis:6379}
  GUSTLAB_PORT: 8000  # as in nginx/site.conf
  GUSTLAB_NODE_ADDRESS: ""  # each node works out its own

services:
  node1:
    extends: { file: services.yaml, service: gustlab }
    environment: *store
    depends_on:
      redis: { condition: service_healthy }
    networks:
      default: { ipv4_address: 172.29.80.201 }

  node2:
    extends: { file: services.yaml, service: gustlab }
    environment: *store
    depends_on:
      redis: { condition: service_healthy }
    networks:
      default: { ipv4_address: 172.29.80.202 }

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set REDIS_PASSWORD in docker/.env}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 60s
    volumes:
      - ./redis.conf:/etc/redis.conf:ro
      - redis:/data

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    command: [nginx, -p, /tmp, -c, /etc/gustlab/nginx.conf]
    # The default signal would wait for every websocket to end.
    stop_signal: SIGTERM
    ulimits:
      nofile: 65536
    volumes:
      - ./nginx:/etc/gustlab:ro

  caddy:
    extends: { file: services.yaml, service: caddy }
    environment:
      UPSTREAM: nginx:8080

networks:
  default:
    ipam:
      config:
        # The upper half is kept free for the nodes, whose addresses nginx must know.
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.0/25

volumes:
  redis:
  certificates:
