#!/usr/bin/env bash
# windows.sh TOOLS SCRATCH: lints the build for Windows, and runs tests of it under Wine.
# With a third argument, "all", it runs every test that does not need Unix, in about ten minutes.
set -euo pipefail
tools=$1
log=$2/wine.log
target=(--locked --target x86_64-pc-windows-msvc)

# Wine's server would keep a pipe open, so all output goes through a file.
logged() {
    local status=0
    "$@" >"$log" 2>&1 </dev/null || status=$?
    cat "$log"
    return "$status"
}

logged .ci/set-up-windows.sh "$tools"
# shellcheck source=/dev/null
source "$tools/env"
unset JUDGE_CACHE
cargo clippy "${target[@]}" --all-targets -- -D warnings

# A second server cannot start until the set-up's has ended.
wineserver --wait
wineserver --persistent >/dev/null 2>&1
trap 'wineserver --kill' EXIT
logged cargo test "${target[@]}" --lib --bin judge
logged cargo test "${target[@]}" --test integration -- --include-ignored portable::
part=(answers:: command_line:: comparing:: interactive:: modules:: new_problems:: old_formats:: shapes::)
[ "${3:-}" != all ] || part=()
logged cargo test "${target[@]}" --test integration -- "${part[@]}"
