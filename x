#!/usr/bin/env bash
# The project's tasks. Each sets up what it needs, and says so on stderr only.
set -euo pipefail

readonly RUST_MINOR=96 NODE_MAJOR=26 STOCK_WASMTIME=51.0.0 WASM=wasm32-unknown-unknown
readonly TRUNK_VERSION=0.21.14 WASM_BINDGEN_VERSION=0.2.132
readonly RUST_VERSION=1.$RUST_MINOR.0
ROOT=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
readonly ROOT
readonly TOOLCHAIN=${XDG_CACHE_HOME:-$HOME/.cache}/medlar/toolchain
TARGET=${CARGO_TARGET_DIR:-$ROOT/target}
[[ $TARGET == /* ]] || TARGET=$PWD/$TARGET
readonly TARGET

usage() {
  cat <<'USAGE'
Usage: ./x COMMAND

  run [OPTIONS] FILE [ARGS]   Build medlar, and run a program with it
  test                        Lint, then run every test, as CI does
  test --quick                The everyday subset
  test --javascript [FILTER]  Just the tests of loaders, libraries and the npm package
  test FILTER                 Just the Rust tests whose names contain FILTER
  lint                        Check formatting, lints, the prelude's types, and that the compiler builds for wasm32
  playground [PORT]           Build the playground, and serve it on this machine
  playground --test [FILTER]  Just the playground's tests, in Chromium
  playground --bench [NAME]   Time the compilation of an example in Chromium, after each of a series of edits
  bench [OPTIONS] [PART]      Time medlar beside Node, Bun and scriptc; --help has more
  package [--npm]             Write the npm tarballs, and unless --npm the static site, to dist/
  exec COMMAND...             Build medlar, and run a command with it and the pinned tools on PATH
USAGE
}

say() { echo "x: $*" >&2; }
die() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

has_new_rust() {
  have cargo && [[ $(rustc --version 2>/dev/null) =~ ^rustc\ 1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= RUST_MINOR))
}

has_rust() { has_new_rust && [[ -d $(rustc --print target-libdir --target $WASM) ]]; }

has_node() { have npm && [[ $(node --version 2>/dev/null) == v$NODE_MAJOR.* ]]; }

# Makes a check pass with the project's own toolchain, adding packages from conda-forge if that is possible.
use_conda() {
  local check=$1 verb=create
  shift
  if ! PATH=$TOOLCHAIN/bin:$PATH $check; then
    have micromamba || return 1
    [[ ! -d $TOOLCHAIN/conda-meta ]] || verb=install
    say "installing $* from conda-forge into $TOOLCHAIN"
    micromamba $verb --yes --quiet --prefix "$TOOLCHAIN" --override-channels --channel conda-forge "$@" >&2 </dev/null ||
      return 1
  fi
  export PATH=$TOOLCHAIN/bin:$PATH
  $check
}

use_rustup() {
  have rustup || return 1
  if has_new_rust; then
    say "adding the $WASM target with rustup"
    rustup target add $WASM >&2
  else
    if [[ $(rustup toolchain list) != *$RUST_VERSION* ]]; then
      say "installing Rust $RUST_VERSION with rustup"
      rustup toolchain install $RUST_VERSION --no-self-update --profile minimal --component clippy,rustfmt >&2 || return 1
    fi
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
    has_rust || rustup target add $WASM >&2
  fi
  has_rust
}

need_rust() {
  has_rust || use_conda has_rust rust=$RUST_VERSION rust-std-$WASM=$RUST_VERSION || use_rustup ||
    die "install Rust $RUST_VERSION or later with the $WASM target (https://rustup.rs), or micromamba, and try again"
}

need_node() {
  has_node || use_conda has_node nodejs=$NODE_MAJOR ||
    die "install Node $NODE_MAJOR (https://nodejs.org), or micromamba, and try again"
}

has_neovim() { [[ $(nvim --version 2>/dev/null) =~ ^NVIM\ v(0\.1[1-9]|[1-9]) ]]; }

need_neovim() {
  has_neovim || use_conda has_neovim nvim || die "install Neovim 0.11 or later, or micromamba, and try again"
}

need_npm_packages() {
  need_node
  local folder=${1:-$ROOT}
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
    (cd "$folder" && npm ci --no-audit --no-fund --loglevel=error >&2)
}


need_chromium() {
  if [[ -z ${CHROMIUM:-} ]] && ! have chromium && have apt-get; then
    local as_root=()
    ((EUID == 0)) || as_root=(sudo --non-interactive)
    say "installing chromium with apt-get"
    { "${as_root[@]}" apt-get update --quiet=2 &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --no-install-recommends chromium; } >&2 </dev/null || true
  fi
  CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || die "install Chromium, or set CHROMIUM to its path, and try again"
  export CHROMIUM
}

has_pip() { python3 -m pip --version &>/dev/null; }

# A WASI host that has nothing of medlar's in it.
need_stock_wasmtime() {
  has_pip || use_conda has_pip python pip || die "install Python 3 with pip, or micromamba, and try again"
  export PYTHONPATH=$TOOLCHAIN-wasmtime-$STOCK_WASMTIME
  [[ -d $PYTHONPATH/wasmtime ]] && return
  say "installing wasmtime $STOCK_WASMTIME from PyPI into $PYTHONPATH"
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --target "$PYTHONPATH" wasmtime==$STOCK_WASMTIME >&2
}

# Every task uses the release profile, so that wasmtime is built once.
cargo_in() {
  (cd "$ROOT/$1" && CARGO_TARGET_DIR=$TARGET cargo "$2" --release --locked "${@:3}")
}

build() {
  need_rust
  if [[ -x $TARGET/release/medlar ]]; then
    cargo_in . build --quiet >&2
  else
    say "building medlar; the first time takes some minutes"
    cargo_in . build >&2
  fi
}

has_trunk() { have trunk; }

has_wasm_bindgen() { [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $WASM_BINDGEN_VERSION" ]]; }

need_site_tools() {
  need_rust
  need_npm_packages
  has_trunk || use_conda has_trunk trunk=$TRUNK_VERSION ||
    die "install trunk $TRUNK_VERSION (https://trunkrs.dev), or micromamba, and try again"
  local prefix=${TOOLCHAIN%/*}/wasm-bindgen-$WASM_BINDGEN_VERSION
  export PATH=$prefix/bin:$PATH
  has_wasm_bindgen && return
  say "building wasm-bindgen $WASM_BINDGEN_VERSION into $prefix"
  CARGO_PROFILE_DEV_DEBUG=false cargo install wasm-bindgen-cli --version $WASM_BINDGEN_VERSION --locked --quiet \
    --debug --no-default-features --bin wasm-bindgen --root "$prefix" >&2
}

readonly WORKERS=(--package medlar-playground-compiler --package medlar-playground-formatter)

cargo_web() {
  (cd "$ROOT" && CARGO_TARGET_DIR=$TARGET cargo "$1" --profile web --target $WASM --locked "${@:2}")
}

# Writes dist/site. trunk builds the page, and takes the workers from what bundle.ts has made of them.
build_site() {
  need_site_tools
  local built=$TARGET/$WASM/web name
  cargo_web build "${WORKERS[@]}" >&2
  for name in compiler formatter; do
    [[ $built/bindings/${name}_bg.wasm -nt $built/medlar_playground_$name.wasm ]] ||
      wasm-bindgen "$built/medlar_playground_$name.wasm" --target web --omit-default-module-path --no-typescript \
        --remove-name-section --out-name $name --out-dir "$built/bindings"
  done
  node "$ROOT/playground/bundle.ts" "$built/bindings"
  mkdir -p "$ROOT/dist"
  # trunk takes NO_COLOR for a flag of its own, and refuses the usual value 1.
  (cd "$ROOT/www" && CARGO_TARGET_DIR=$TARGET env -u NO_COLOR trunk build --log warn --dist "$ROOT/dist/site" >&2)
}

test_playground() {
  need_chromium
  build_site
  "$ROOT/x" exec node --test --test-isolation=none --test-timeout=300000 --test-name-pattern="${1:-.}" \
    "$ROOT/tests/browser/*.test.ts"
}

package() {
  need_rust
  need_npm_packages
  say "building medlar with wasm-opt; the first time takes a C++ compiler and some minutes"
  cargo_in . build --features medlar/wasm-opt >&2
  local compiler=$TARGET/release/medlar
  [[ ! -e $compiler.exe ]] || compiler+=.exe
  node "$ROOT/host-shims/npm/pack.ts" "$compiler" "$ROOT/dist"
  [[ ${1-} == --npm ]] || build_site
}

has_bench_tools() { have clang && [[ $(env time --version 2>&1) == *GNU* ]]; }

bench() {
  need_npm_packages
  need_npm_packages "$ROOT/tests/benchmark"
  has_bench_tools || use_conda has_bench_tools clang time ||
    die "install clang, with which scriptc links, and GNU time, or micromamba, and try again"
  exec "$ROOT/x" exec node --no-warnings "$ROOT/tests/benchmark/main.ts" "$@"
}

# The loaders, libraries and the npm package, as JavaScript meets them.
test_javascript() {
  need_rust
  need_npm_packages
  need_chromium
  cargo_in . build --quiet --bins --example embed >&2
  PATH=$TARGET/release:$TARGET/release/examples:$PATH node --test --test-timeout=300000 "$@" "$ROOT/tests/javascript/*.test.ts"
}

# The checks that build nothing.
lint_sources() {
  need_rust
  need_npm_packages
  (cd "$ROOT" && cargo fmt --all --check && cargo fmt --manifest-path wasm-runtime/Cargo.toml --check)
  (cd "$ROOT" && node_modules/.bin/tsc --project compiler/prelude && node_modules/.bin/oxlint --deny-warnings)
  (cd "$ROOT" && node_modules/.bin/tsc --project compiler/cli/src/parity/scripts)
  (cd "$ROOT" && node_modules/.bin/tsc --project host-shims/javascript)
  (cd "$ROOT" && node_modules/.bin/tsc --project playground/web && node_modules/.bin/tsc --project tests/browser)
}

lint() {
  lint_sources
  cargo_in wasm-runtime clippy -- -D warnings
  cargo_in . clippy --all-targets -- -D warnings
  cargo_web clippy "${WORKERS[@]}" --no-deps -- -D warnings
  cargo_web clippy --package medlar-playground --no-deps -- -D warnings
}

test_rust() {
  need_rust
  need_npm_packages
  need_chromium
  need_stock_wasmtime
  need_neovim
  cargo_in . test --no-fail-fast -- "$@"
}

test_quick() {
  lint_sources
  test_rust --skip slow_ --skip /no-opt --skip /gc-stress --skip bench/ --skip packages/
}

test_all() {
  lint
  test_rust
  test_javascript
  test_playground
  for batch in typed:45 dynamic:10 patched:10; do
    "$ROOT/x" exec node "$ROOT/tests/generator/compare.ts" --style "${batch%:*}" --count "${batch#*:}" --batch 15 --v8
  done
}

command=${1:-}
shift || true
case $command in
  run)
    build
    exec "$TARGET/release/medlar" run "$@"
    ;;
  test)
    case ${1---all} in
      --all) test_all ;;
      --quick) test_quick ;;
      --javascript) test_javascript --test-name-pattern="${2:-.}" ;;
      *) test_rust "$@" ;;
    esac
    ;;
  playground)
    case ${1-} in
      --test) test_playground "${@:2}" ;;
      --bench) need_chromium; build_site; exec node "$ROOT/tests/browser/benchmark.ts" "${@:2}" ;;
      *) build_site; exec node "$ROOT/playground/serve.ts" "$ROOT/dist/site" "$@" ;;
    esac
    ;;
  bench)
    bench "$@"
    ;;
  package)
    package "$@"
    ;;
  lint)
    lint
    ;;
  exec)
    (($#)) || die "exec needs a command"
    need_node
    build
    PATH=$TARGET/release:$PATH exec -- "$@"
    ;;
  help | -h | --help)
    usage
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac
