# Any Debian 13 with Python 3.11 or later and its venv module.
ARG BASE_IMAGE=python:3.11-slim-trixie
# The image that compose.yaml runs. No Redis opens the files of a later one, so only the same
# program is sure to restore its backups.
ARG REDIS_IMAGE=redis:8

FROM ${REDIS_IMAGE} AS redis

FROM ${BASE_IMAGE}

# One program, which checks an append-only file when it runs under the second name.
COPY --from=redis /usr/local/bin/redis-server /usr/local/bin/
RUN ln -s redis-server /usr/local/bin/redis-check-aof && redis-server --version

COPY . /src
RUN python3 -m venv /opt/cardtable \
    && /opt/cardtable/bin/pip install --no-cache-dir --only-binary :all: -c /src/constraints.txt /src \
    && useradd --uid 10001 --no-create-home --home-dir /data cardtable \
    && install -d -o cardtable -g cardtable -m 700 /data

ENV PATH=/opt/cardtable/bin:$PATH \
    CARDTABLE_HOST=0.0.0.0 \
    CARDTABLE_PORT=8000 \
    CARDTABLE_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000

HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-I", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', int(os.environ['CARDTABLE_PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]

ENTRYPOINT ["cardtable"]
CMD ["serve"]
