FROM python:3.11-slim-bookworm AS build
WORKDIR /src
RUN python -m venv /opt/fracas
COPY requirements.txt ./
RUN /opt/fracas/bin/pip install --no-cache-dir --require-hashes -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN /opt/fracas/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home fracas && install -d -o fracas -g fracas /data
COPY --from=build /opt/fracas /opt/fracas
ENV PATH="/opt/fracas/bin:$PATH" FRACAS_DATABASE=/data/fracas.db PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=30s --start-period=120s --retries=2 CMD ["fracas", "health"]
CMD ["fracas"]
