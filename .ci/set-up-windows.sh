#!/bin/sh
# Sets up, on x86-64 Debian, what is needed to build for Windows and to test under Wine.
#
#   .ci/set-up-windows.sh FOLDER    (then: . FOLDER/env; cargo run --target x86_64-pc-windows-msvc)
#
# It needs rustc and micromamba, and the Wine and MinGW that install.sh adds. All else goes into
# FOLDER. A second run downloads nothing.
set -eu
[ $# = 1 ] || { echo "usage: $0 FOLDER" >&2; exit 2; }
mkdir -p "$1" && cd "$1"
here=$(pwd -P)
case $here in *[!A-Za-z0-9/._-]*) echo "$0: use a path of plain letters, no spaces" >&2; exit 2 ;; esac
exec </dev/null

target=x86_64-pc-windows-msvc
mingw=x86_64-w64-mingw32
lld=$(rustc --print sysroot)/lib/rustlib/$(rustc --print host-tuple)/bin/rust-lld
version=$(rustc --version | cut -d' ' -f2)

conda() {
    folder=$1 && shift
    [ -e "$folder/ready" ] && return
    rm -rf "${here:?}/$folder"
    CONDA_PKGS_DIRS=$here/cache micromamba create -qy -r "$here/cache" -p "$here/$folder" \
        --override-channels -c conda-forge "$@"
    touch "$folder/ready"
}
# The Windows std for this machine's rustc, and the compilers that run inside Wine.
conda "std-$version" "rust-std-$target=$version"
conda tools --platform win-64 rust=1.93.1 python=3.12 m2w64-gcc=5.3.0
find tools -name '*.pdb' -delete
rm -rf cache tools/Library/share/doc tools/share/doc

# Stand-ins for Microsoft's linker and libraries, which may not be passed on.
mkdir -p bin lib work temp
cp "tools/Library/lib/rustlib/$target/bin/rust-lld.exe" bin/link.exe
for name in kernel32 ntdll userenv ws2_32 dbghelp advapi32 user32 shell32 psapi bcrypt; do
    cp "$("$mingw-gcc" -print-file-name=lib$name.a)" lib/$name.lib
done
cat >work/start.c <<'END'
/* What Rust's std expects of Microsoft's start-up code. It reads its arguments by itself.
   No static constructors are run. */
typedef void (*hook)(void);
int main(int, char **);
void exit(int);
#define IN(name) __attribute__((section(name), used))
IN(".CRT$XLA") const hook first_callback = 0;
IN(".CRT$XLZ") const hook last_callback = 0;
IN(".tls") char _tls_start = 0;
IN(".tls$ZZZ") char _tls_end = 0;
unsigned _tls_index;
const struct { const void *start, *end, *index, *callbacks; unsigned fill, flags; } _tls_used =
    {&_tls_start, &_tls_end, &_tls_index, &first_callback + 1, 0, 0};
int _fltused;
void *type_info[1] __asm__("\"??_7type_info@@6B@\"");
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");
void mainCRTStartup(void) { exit(main(0, 0)); }
END
"$mingw-gcc" -O1 -c work/start.c -o work/start.o
(cd work && "$mingw-ar" x "$("$mingw-gcc" -print-libgcc-file-name)" _chkstk_ms.o)
{
    printf 'LIBRARY ucrtbase.dll\nEXPORTS\n'
    "$mingw-objdump" -p tools/ucrtbase.dll | sed -n '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]*\] //p'
} >work/ucrt.def
"$lld" -flavor link /lib /machine:x64 /def:work/ucrt.def /out:work/ucrt.lib
"$lld" -flavor link /lib /out:lib/msvcrt.lib work/start.o work/_chkstk_ms.o work/ucrt.lib

cargo=CARGO_TARGET_X86_64_PC_WINDOWS_MSVC
cat >./env <<END
export WINEPREFIX=$here/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='explorer.exe,winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d'
export WINEPATH='Z:$here/bin;Z:$here/tools;Z:$here/tools/Library/bin;Z:$here/tools/Library/mingw-w64/bin'
export LIB=Z:$here/lib
export ${cargo}_LINKER=$lld
export ${cargo}_RUSTFLAGS='--sysroot=$here/std-$version -Lnative=$here/lib'
export ${cargo}_RUNNER=wine
END
# shellcheck source=/dev/null
. ./env

# Left alone, the server ends whenever no program runs, and one that starts at that moment fails.
mkdir -p wine
wineserver --wait
wineserver --persistent
trap 'wineserver --kill' EXIT
# sh skips that trap when a signal ends it, and the next run would wait for this server for ever.
trap 'exit 1' HUP INT TERM

# The libraries in WINEPATH must not be seen while Wine makes its own.
[ -e wine/ready ] || (unset WINEPATH && wineboot --init && wine winecfg -v win10 && touch wine/ready)
# The tests are built with this machine's paths, which mean the same only on drive Z.
for name in TMP TEMP; do
    wine reg add 'HKCU\Environment' /f /v $name /d "Z:$(echo "$here/temp" | tr / '\134')"
done
# Rust's std takes random numbers from a library that Wine 8 lacks.
cat >work/random.c <<'END'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
    return SystemFunction036(to, size);
}
END
random=wine/drive_c/windows/system32/bcryptprimitives.dll
[ -e $random ] || "$mingw-gcc" -shared -s work/random.c -o $random -ladvapi32

# The one g++ on offer is version 5, which refuses the name of C++20. This asks it for its newest.
cat >work/front.rs <<END
fn main() {
    let words = std::env::args().skip(1).map(|word| word.replace("-std=gnu++2a", "-std=gnu++1z"));
    let mut real = std::process::Command::new("Z:$here/tools/Library/mingw-w64/bin/g++.exe");
    std::process::exit(real.args(words).status().unwrap().code().unwrap());
}
END
rustc --target $target --sysroot="std-$version" -Clinker="$lld" -Lnative=lib work/front.rs -o bin/g++.exe

# Each compiler must work inside Wine. Python wants pipes for its streams.
echo 'fn main() { println!("rust") }' >work/check.rs
printf '#include <iostream>\nint main() { std::cout << "c++\\n"; }\n' >work/check.cpp
(
    cd work && rm -f r.exe c.exe
    wine rustc check.rs -o r.exe && wine r.exe
    wine g++ -std=gnu++2a check.cpp -o c.exe && wine c.exe
    true | wine python -c 'print("python")' 2>&1 | cat
) >work/check.log 2>&1 || true
[ "$(tr -d '\r' <work/check.log | xargs)" = "rust c++ python" ] || { cat work/check.log; exit 1; }
