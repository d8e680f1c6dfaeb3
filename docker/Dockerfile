# Build from the repository's root:  docker build -f docker/Dockerfile -t gustlab .

ARG BASE=docker.io/library/python:3.11-slim

FROM $BASE AS build
COPY . /src
RUN python -m venv /opt/gustlab \
    && /opt/gustlab/bin/pip install --no-cache-dir -c /src/constraints.txt "/src[redis]"

FROM $BASE
COPY --from=build /opt/gustlab /opt/gustlab
RUN useradd --uid 10001 --no-create-home gustlab
RUN install -d -o gustlab /data /var/cache/gustlab
USER gustlab
ENV PATH=/opt/gustlab/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/gustlab \
    GUSTLAB_DATA=/data \
    GUSTLAB_HOST=0.0.0.0 \
    GUSTLAB_PORT=8000 \
    PYTHONUNBUFFERED=1

# Kernels are specific to a CPU model. On another one, the first start compiles them again.
RUN python -c "import gustlab; gustlab.warm_up()"

VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=180s \
    CMD python -c "import http.client as h; c = h.HTTPConnection('127.0.0.1', $GUSTLAB_PORT); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"
CMD ["gustlab", "--no-browser"]
