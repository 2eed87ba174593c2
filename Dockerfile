# The base images are arguments, so that a mirror or a home-made base can stand in.
ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
WORKDIR /emberwake
COPY . .
RUN cargo build --release --locked

FROM ${RUN_IMAGE}
# PostgreSQL is for the private database, which runs when DATABASE_URL is not set.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-common \
    && echo 'create_main_cluster = false' >> /etc/postgresql-common/createcluster.conf \
    && apt-get install -y --no-install-recommends postgresql \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 emberwake \
    && install -d -o emberwake -g emberwake /data
COPY --from=build /emberwake/target/release/emberwake /usr/local/bin/
USER 10001
ENV EMBERWAKE_DATA_DIR=/data PORT=8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["emberwake"]
