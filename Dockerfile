# Debian 12's Redis is 7.0, the oldest that cardtable supports.
FROM python:3.11-slim-bookworm

# Debian drops superseded versions, so a pinned one would soon stop building.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --uid 10001 --no-create-home --home-dir /data cardtable \
    && install -d -o cardtable -g cardtable -m 700 /data

ENV CARDTABLE_HOST=0.0.0.0 \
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
