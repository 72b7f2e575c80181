# shellcheck shell=sh
# What the scripts that build have in common. They set $root to the top of the checkout first.
: "${root:?}"

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "Packages are missing, and there is no sudo to install them. Run this once as root." >&2
    exit 1
  fi
}

# install_packages PROFILES: whatever debian/control lists for those build profiles and is missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian: install what build-aux/debian/control lists yourself." >&2
  elif ! dpkg-checkbuilddeps -P "$1" "$root/build-aux/debian/control" 2>/dev/null; then
    echo "Installing the missing Debian packages." >&2
    as_root apt-get update || echo "Going on with the package lists as they are." >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get build-dep --yes --no-install-recommends \
      --build-profiles "$1" "$root/build-aux"
  fi
}

# build FOLDER [MESON OPTION...]. It always configures, since meson finds the sources by listing them.
build() {
  folder=$1
  shift
  [ ! -f "$folder/build.ninja" ] || set -- --reconfigure "$@"
  mkdir -p "$folder"
  meson setup "$@" "$folder" "$root" >"$folder/setup.log" || {
    cat "$folder/setup.log" >&2
    return 1
  }
  ninja -C "$folder" -j "$(nproc)"
}
