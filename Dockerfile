FROM python:3.14-slim AS build
WORKDIR /app
ENV UV_COMPILE_BYTECODE=1 UV_NO_EDITABLE=1 UV_LINK_MODE=copy
COPY pyproject.toml uv.lock run.py README.md ./
COPY bot bot
COPY cogs cogs
# The launcher fills .venv from uv.lock, with the metrics and postgres extras.
RUN python run.py --version

FROM python:3.14-slim
WORKDIR /app
# Mount a volume on /app/data. There is no VOLUME line, since Railway refuses one.
RUN useradd --uid 10001 --no-create-home blackjack && install -d -o blackjack -g blackjack data
COPY --from=build /app/.venv .venv
ENV PATH=/app/.venv/bin:$PATH METRICS_PORT=9464 REQUIRE_VOLUME=true
USER 10001
HEALTHCHECK --start-period=5m CMD ["python", "-m", "bot.app.health"]
ENTRYPOINT ["blackjack-bot"]
