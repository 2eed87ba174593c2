# `docker compose up -d` serves the game on 127.0.0.1:8080, for an HTTPS proxy to stand in front of.
# Put other settings in a .env file beside this one.
services:
  emberwake:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8080:8080"
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgres:///emberwake?user=emberwake&host=/run/postgresql
      PORT: "8080"
    volumes:
      - data:/data
      - socket:/run/postgresql
    depends_on:
      postgres:
        condition: service_healthy

  # It has no network, and so needs no password: only the game shares its socket.
  postgres:
    image: postgres:17
    restart: unless-stopped
    network_mode: none
    environment:
      POSTGRES_USER: emberwake
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # By TCP, since the server that sets up a new database answers on its socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=emberwake"]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
  socket:
