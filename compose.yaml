# Settings come from .env. See docs/hosting.md.
name: blackjack # names the volumes, so that they are found again if this folder is renamed

services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/app/data
      - ./backups:/app/data/backups # a folder, since `down --volumes` deletes volumes
    restart: unless-stopped
    init: true
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # which rotates its files
    depends_on:
      backups-folder:
        condition: service_completed_successfully
      postgres:
        condition: service_healthy
        required: false

  # Docker creates a missing folder as root's, so this hands it to the bot's user, and exits.
  backups-folder:
    build: .
    user: root
    entrypoint: [chown, -R, "10001:10001", /backups]
    network_mode: none
    volumes:
      - ./backups:/backups

  # Started only with COMPOSE_PROFILES=postgres in .env.
  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    logging:
      driver: local
    healthcheck:
      # Over TCP: while it sets itself up, it answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=blackjack]
      interval: 5s
      retries: 24

volumes:
  data:
  postgres:
