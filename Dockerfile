# The base images are arguments, so that a mirror or a home-made base can stand in.
ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
WORKDIR /emberwake
COPY . .
RUN cargo build --release --locked && install --strip target/release/emberwake /usr/local/bin/

FROM ${RUN_IMAGE} AS base
RUN useradd --uid 10001 emberwake && install -d -o emberwake -g emberwake /data
COPY --from=build /usr/local/bin/emberwake /usr/local/bin/
ENV EMBERWAKE_DATA_DIR=/data PORT=8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=30s CMD ["emberwake", "health"]

# `--target standalone` adds PostgreSQL, for a private database in /data. Tini reaps it after a crash.
FROM base AS standalone
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-common tini \
    && echo 'create_main_cluster = false' >> /etc/postgresql-common/createcluster.conf \
    && apt-get install -y --no-install-recommends postgresql \
    && rm -rf /var/lib/apt/lists/*
USER 10001
ENTRYPOINT ["tini", "--", "emberwake"]

# The default, which needs DATABASE_URL.
FROM base
USER 10001
ENTRYPOINT ["emberwake"]
