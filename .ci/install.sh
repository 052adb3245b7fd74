# shellcheck shell=bash
# Sourced by .ci/run: installs what is missing, and names the extra compilers for the tests.

missing=()
packages=(gcc-multilib g++-multilib tcc shellcheck python3 zsh fish bsdutils git gdb default-jdk-headless pypy3
    gcc-mingw-w64-i686-win32 g++-mingw-w64-i686-win32 gcc-mingw-w64-x86-64-win32 wine wine32:i386 wine64)
# Without it, Linux puts the heap on a page that Wine needs in about one start of 6,000 (error 1359).
packages+=(wine64-preloader)
packages+=(clang libclang-rt-dev qemu-user)
for package in "${packages[@]}"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" dpkg --add-architecture i386
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

if ! { cargo clippy --version && cargo fmt --version; }; then
    rustup component add clippy rustfmt
fi

toolchains=${XDG_CACHE_HOME:-$HOME/.cache}/judge-ci

# toolchain NAME PACKAGE...: installs conda-forge packages into a folder of their own, once.
toolchain() {
    local folder=$toolchains/$1
    shift
    [ "$(cat "$folder/complete" 2>/dev/null)" = "$*" ] && return
    if ! command -v micromamba >/dev/null; then
        echo "error: install micromamba, which fetches the old and the WebAssembly compilers" >&2
        exit 1
    fi
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
    echo "$*" >"$folder/complete"
}

toolchain rust-1.18 --no-deps rust=1.18.0
toolchain rust-1.96 rust=1.96.0 rust-src=1.96.0 \
    rust-std-wasm32-unknown-unknown=1.96.0 rust-std-aarch64-apple-darwin=1.96.0
least_rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
toolchain "rust-$least_rust" "rust=$least_rust.0"
export LEAST_RUST=$toolchains/rust-$least_rust/bin
toolchain jdk openjdk=25
export JUDGE_NEWEST_JDK=$toolchains/jdk/bin
# Debian's build conflicts with gcc-multilib.
toolchain arm gcc_impl_linux-aarch64
export JUDGE_ARM_GCC=$toolchains/arm/bin/aarch64-conda-linux-gnu-gcc
toolchain python-lint ruff mypy
export PYTHON_LINTERS=$toolchains/python-lint/bin
export JUDGE_OLD_RUSTC=$toolchains/rust-1.18/bin/rustc
export JUDGE_WASM_RUSTC=$toolchains/rust-1.96/bin/rustc
