# From the top of the checkout: docker build --file deploy/Dockerfile --tag prdigest .
FROM python:3.11-slim AS build
COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
RUN python -m venv /opt/prdigest \
 && /opt/prdigest/bin/pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin prdigest \
 && install --directory --owner prdigest --group prdigest --mode 700 /var/lib/prdigest
COPY --from=build /opt/prdigest /opt/prdigest
# Slack's SDK cannot be imported without a home, which a user given by --user lacks.
# Downloads are spooled in the volume, since the rest may be read-only.
ENV PATH=/opt/prdigest/bin:$PATH \
    HOME=/var/lib/prdigest \
    PRDIGEST_CONFIG=/etc/prdigest/prdigest.toml \
    PRDIGEST_DB=/var/lib/prdigest/prdigest.db \
    TMPDIR=/var/lib/prdigest
USER 10001
WORKDIR /var/lib/prdigest
VOLUME /var/lib/prdigest
# It needs http.port = 8080 in the config.
HEALTHCHECK --start-period=1m --timeout=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8080); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["prdigest"]
CMD ["run"]
