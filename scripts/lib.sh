# Shared by the scripts beside it: installs what is missing, saying so first.

have() { command -v "$1" >/dev/null 2>&1; }

fail() {
  echo "$1" >&2
  exit 1
}

# install_package NAME "APT PACKAGES" "HOMEBREW ARGUMENTS"
install_package() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  if have apt-get; then
    echo "$1 is missing. Installing it with: ${sudo:+$sudo }apt-get install $2"
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2
  elif have brew; then
    echo "$1 is missing. Installing it with: brew install $3"
    brew install $3
  else
    fail "$1 is missing, and there is no apt-get or brew to install it with. Install it and try again."
  fi
}

# Prints the folder of PostgreSQL's server programs, or fails.
postgres_bin() {
  local folder
  for folder in "${EMBERWAKE_POSTGRES_BIN:-}" /usr/lib/postgresql/*/bin /usr/pgsql-*/bin \
    /opt/homebrew/opt/postgresql*/bin /usr/local/opt/postgresql*/bin "$(dirname "$(command -v initdb)")"; do
    [ -x "$folder/initdb" ] && echo "$folder" && return
  done
  return 1
}

need_build_tools() {
  have cargo || fail "Rust is missing. Install it from https://rustup.rs and try again."
  have cc || install_package "A C compiler" build-essential gcc
  have npm || install_package Node.js "nodejs npm" node
}

need_postgres() {
  postgres_bin >/dev/null || install_package PostgreSQL postgresql postgresql@17
}
