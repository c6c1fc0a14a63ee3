# shellcheck shell=bash
# What run, test and lint share: the package list, installing and building.
# Everything here talks on stderr and leaves stdin alone, since both belong to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian 12 packages. NAME:COMMAND is not needed if the command is there from another source.
declare -A packages=(
  [build]="build-essential cmake:cmake ninja-build:ninja pkgconf:pkg-config ccache:ccache
    libboost1.81-dev libboost-json1.81-dev libicu-dev libjs-text-encoding libssl-dev ca-certificates duktape-dev
    libpcre2-dev libutf8proc-dev libgumbo-dev libcli11-dev libdtl-dev libfmt-dev libmimalloc-dev
    liblitehtml-dev libunibreak-dev libsdl2-dev libsdl2-ttf-dev libsdl2-image-dev libpng-dev libfontconfig-dev
    fonts-dejavu-core fonts-wqy-microhei"
  [test]="chromium doctest-dev librapidcheck-dev nodejs:node npm:npm xvfb xdotool"
  [package]="dpkg-dev file git"
  [bench]="chromium hyperfine time xvfb xauth nodejs:node npm:npm"
  [record]="chromium firefox-esr nodejs:node npm:npm"
  [conformance]="nodejs:node"
  [lint]="clang-format clang-tidy shellcheck git npm:npm"
)

say() {
  echo "taskwheel: $*" >&2
}

fail() {
  say "$@"
  exit 2
}

# Usage: install_packages GROUP...
install_packages() {
  local group entry installed names=() missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian, so no packages are installed; scripts/common.sh lists what is needed"
    return
  fi
  for group in "$@"; do
    for entry in ${packages[$group]}; do
      [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null || names+=("${entry%:*}")
    done
  done
  # dpkg-query fails if it has never heard of a name, and still lists the others.
  installed=$(dpkg-query --show --showformat='${Package}=${db:Status-Status};' "${names[@]}" 2>/dev/null || true)
  for entry in "${names[@]}"; do
    [[ ";$installed" == *";$entry=installed;"* ]] || missing+=("$entry")
  done
  ((${#missing[@]} > 0)) || return 0

  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  {
    # One unreachable source fails the update, though the rest may serve.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
      fail "could not install ${missing[*]}"
  } </dev/null >&2
}

# Usage: configure FOLDER NAME=VALUE...
# Runs CMake only if the folder is not already configured with these settings.
configure() {
  local folder=$1 setting options=()
  shift
  for setting in "$@"; do
    grep -qsx "${setting%%=*}:[A-Z]*=${setting#*=}" "$folder/CMakeCache.txt" || options+=("-D$setting")
  done
  [[ -f $folder/CMakeCache.txt ]] || options+=(-G Ninja)
  if ((${#options[@]} > 0)) || [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
    cmake -S "$root" -B "$folder" --log-level=WARNING "${options[@]}"
  fi
}

# Usage: build FOLDER TARGET NAME=VALUE...
# Says nothing if there is nothing to do.
build() {
  local folder=$root/$1 target=$2
  shift 2
  mkdir -p "$folder"
  {
    # Two runs that start together must not both build.
    flock 9
    configure "$folder" "$@"
    cmake --build "$folder" --target "$target" --parallel "$(nproc)" |
      sed --unbuffered '/Re-checking globbed directories/d; /no work to do/d; /^\[.*\] Built target/d'
  } </dev/null >&2 9>"$folder/.lock"
}

# Usage: install_npm_tools [FOLDER]
install_npm_tools() {
  local folder=$root/${1-}
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
    npm ci --prefix "$folder" --no-audit --no-fund --ignore-scripts >&2
}
