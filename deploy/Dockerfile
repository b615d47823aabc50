# Build from the top of the repository: docker build -f deploy/Dockerfile .
FROM python:3.14-slim

WORKDIR /src
COPY deploy/requirements.txt deploy/
RUN python -m venv /opt/gadgeteer \
    && /opt/gadgeteer/bin/pip install --no-cache-dir -r deploy/requirements.txt

COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY db db
RUN /opt/gadgeteer/bin/pip install --no-cache-dir --no-deps .
COPY deploy/start.sh deploy/backups.sh /opt/gadgeteer/bin/

RUN useradd --uid 10001 --home-dir /data --no-create-home gadgeteer \
    && install -d -o gadgeteer -g gadgeteer -m 700 /data

ENV PATH=/opt/gadgeteer/bin:$PATH GADGETEER_DATABASE=/data/gadgeteer.db PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=180s CMD ["gadgeteer", "health"]
CMD ["start.sh"]
