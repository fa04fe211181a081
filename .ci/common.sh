# shellcheck shell=bash
# What the scripts in this folder share. Each of them can be run alone, from any folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"

# One folder holds the compiled crates of every step, so that a dependency is compiled once for each
# profile. A step may still put its finished programs elsewhere, with CARGO_TARGET_DIR.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
export CARGO_BUILD_BUILD_DIR=${CARGO_BUILD_BUILD_DIR:-$CARGO_TARGET_DIR}

# The tools that a step installs for itself are kept here.
export CGT_CI_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/cgt-ci

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Gives every package, in the workspace or outside it, the same quick profile.
unoptimised() {
    export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
}

install_debian_package() {
    [[ $(id -u) == 0 && -n $(command -v apt-get) ]] || fail "install $1 first"
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends "$1"
}

# Installs a program that is missing, from the Debian package of its name.
need() {
    command -v "$1" > /dev/null || install_debian_package "$1"
}

# The other systems that the crates compile for.
rust_targets=(wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin)

has_rust_targets() {
    for target; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || return 1
    done
}

# Puts a Rust on the path that has the standard libraries of these targets.
need_rust_targets() {
    has_rust_targets "$@" && return
    # Micromamba comes before rustup, which hangs on a machine that has only a mirror of the registries.
    if ! command -v micromamba > /dev/null; then
        rustup target add "$@"
        return
    fi
    # The release of conda-forge's Rust that has the standard library of every target.
    local version=1.96.0
    local prefix=$CGT_CI_CACHE/rust-$version packages=("rust=$version")
    for target in "$(rustc --print host-tuple)" "${rust_targets[@]}"; do
        packages+=("rust-std-$target=$version")
    done
    export PATH=$prefix/bin:$PATH
    has_rust_targets "$@" && return
    # The dependencies of `rust` are a C compiler and its libraries, which the machine has.
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge --no-deps "${packages[@]}"
    hash -r
}
