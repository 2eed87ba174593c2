# `docker compose up -d` serves the game on port 8080. Put other settings in a .env file beside this one.
services:
  emberwake:
    build: .
    restart: unless-stopped
    ports:
      - "8080:8080"
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgres://emberwake:${POSTGRES_PASSWORD:-emberwake}@postgres/emberwake
      PORT: "8080"
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  # It publishes no port, so only the game can reach it.
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: emberwake
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-emberwake}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that sets up a new database answers on its socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=emberwake"]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
