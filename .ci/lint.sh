#!/usr/bin/env bash
# lint.sh SCRATCH: rustfmt, clippy, ruff, mypy and shellcheck on everything, including what Cargo does not see.
set -euo pipefail
scratch=$1

mapfile -t lone < <(find template scripts/benches/programs scripts/tests/{corpus,programs} scripts/tests/{shapes,fixture.rs} -name '*.rs' | sort)
fork_entry=scripts/src/base/os/unix/fork_entry.rs
stand_in=scripts/src/export/stand_in/lib.rs
library=scripts/tests/library

cargo fmt --check
rustfmt --check --edition 2024 "${lone[@]}" "$fork_entry" "$stand_in" \
    "$library/solution.rs" "$library"/*/src/lib.rs

cargo clippy --locked --all-targets -- -D warnings
strict=(--edition 2021 --emit=metadata --out-dir "$scratch" -D warnings -D clippy::undocumented_unsafe_blocks)
rustc --edition 2021 --emit=metadata --out-dir "$scratch" --crate-type lib --crate-name testkit \
    scripts/testkit/lib.rs
for file in "${lone[@]}"; do
    clippy-driver "${strict[@]}" --crate-name lone --extern "testkit=$scratch/libtestkit.rmeta" "$file"
done
clippy-driver "${strict[@]}" --crate-type lib --cfg shared_library "$fork_entry"
clippy-driver "${strict[@]:2}" --crate-type lib --crate-name base "$library/base/src/lib.rs"
clippy-driver "${strict[@]}" --crate-type lib --crate-name mine --cfg 'feature="on"' \
    --extern "renamed=$scratch/libbase.rmeta" "$library/mine/src/lib.rs"
clippy-driver "${strict[@]}" -L "$scratch" --extern "mine=$scratch/libmine.rmeta" "$library/solution.rs"
wasm_tools=$(dirname "$JUDGE_WASM_RUSTC")
"$wasm_tools/clippy-driver" "${strict[@]}" --crate-type lib --sysroot "$wasm_tools/.." \
    --target wasm32-unknown-unknown "$stand_in"

"$PYTHON_LINTERS/ruff" check --no-cache scripts template
"$PYTHON_LINTERS/ruff" format --no-cache --check --line-length 100 scripts/src scripts/benches template
"$PYTHON_LINTERS/mypy" --strict --cache-dir "$scratch/mypy" scripts/src/base/os/unix/fork_entry.py \
    scripts/src/export/bundle/importer.py scripts/src/programs/builder/{tracer,isolation}.py

for file in template/*.py template/{interactive,start}/*.py; do
    "$PYTHON_LINTERS/mypy" --strict --cache-dir "$scratch/mypy" "$file"
done

shellcheck --external-sources scripts/judge .ci/run .ci/*.sh
scripts/judge completions bash | shellcheck --shell bash -
