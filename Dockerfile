# docs/always-on.md has the commands. CI runs these steps outside Docker, and builds no image.
FROM python:3.13-slim
WORKDIR /app
COPY pyproject.toml README.md ./
COPY games games
COPY scorekeeper scorekeeper
COPY templates templates
RUN python3 -m venv venv && venv/bin/pip install --quiet --no-cache-dir .
RUN install -d -o 1000 -m 700 data
ENV PATH=/app/venv/bin:$PATH SCOREKEEPER_DATA=/app/data NUMBA_CACHE_DIR=/app/data/kernels
USER 1000
VOLUME /app/data
EXPOSE 8000
ENTRYPOINT ["scorekeeper"]
CMD ["serve"]
