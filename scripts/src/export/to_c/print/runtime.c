/* The functions that translated code may call. An export holds only those that it needs.
 *
 * Blank lines separate them. A dollar sign marks a name that the printer shortens, and the first
 * such name in a block is the one that the block defines. A block uses only blocks above it.
 *
 * prelude.c has the types: U and L are unsigned, of 32 and 64 bits; S is signed, of 64; F and D
 * are float and double. M is the memory, whose addresses fit a U though a usize is an L.
 * Words in capitals are filled in by the printer. */

END static void $trap(void) { fputs("panicked\n", stderr); exit(EXIT_PANIC); }

END static void $out_of_memory(void) { fputs("out of memory\n", stderr); exit(EXIT_OUT_OF_MEMORY); }

END static void $exit(U code) { exit((int)code); }

static U $pages = FIRST_PAGES;

/* The lowest that the stack has reached. */
static U $lowest = MEMORY_BYTES;

/* The stack grows down from the top of M, towards the heap. A leaf may use 128 bytes below it. */
static void $set_stack(U top) {
    if ((int)top < (int)$lowest) {
        if ((int)top < (int)($pages * 65536 + 128)) { fputs("stack overflow\n", stderr); exit(EXIT_STACK_OVERFLOW); }
        $lowest = top;
    }
    $global0 = top;
}

static U $size(void) { return $pages; }

/* New pages must be zero, even those that the stack has used and left. */
static L $grow(L n) {
    U end = ($pages + (U)n) * 65536 + 128;
    if (n > ($global0 - 128) / 65536 - $pages) return ~(L)0;
    if (end > $lowest) { memset(M + $lowest - 128, 0, end - $lowest); $lowest = end; }
    return ($pages += (U)n) - n;
}

static void $copy(U to, U from, U n) { memmove(M + to, M + from, n); }

static void $fill(U to, U byte, U n) { memset(M + to, (int)(byte & 255), n); }

/* Decodes base64 into memory. */
static void $load(U to, const char *s) {
    const char *digits = "BASE64_DIGITS";
    U bits = 0, held = 0;
    for (; *s; s++) {
        bits = bits << 6 | (U)(strchr(digits, *s) - digits);
        if ((held += 6) > 7) M[to++] = bits >> (held -= 8) & 255;
    }
}

static U $read(U to, U n) { return (U)fread(M + to, 1, n, stdin); }

/* For interactive problems, where reading ahead would wait for ever. */
static U $read_line(U to, U n) {
    U i = 0;
    int c = 0;
    fflush(stdout);
    while (i < n && c != 10 && (c = getchar()) != EOF) M[to + i++] = c & 255;
    return i;
}

static void $write(U fd, U from, U n) { fwrite(M + from, 1, n, fd == 1 ? stdout : stderr); }

/* That a program calls this is all that matters: it then gets deep_main.c. */
static void $wants_stack(void) {}

static L $clock_micros(void) { return (L)clock() * 1000000 / CLOCKS_PER_SEC; }

static L $unix_seconds(void) { return (L)time(0); }

/* Counts bits by pairs, nibbles and then bytes. */
static U $ones32(U x) {
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (x + (x >> 4) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

static L $ones64(L x) { return $ones32((U)x) + $ones32((U)(x >> 32)); }

static U $trailing32(U x) { return $ones32(~x & x - 1); }

static L $trailing64(L x) { return $ones64(~x & x - 1); }

static U $leading32(U x) {
    x |= x >> 1; x |= x >> 2; x |= x >> 4; x |= x >> 8;
    return $ones32(~(x | x >> 16));
}

static L $leading64(L x) { return x >> 32 ? $leading32((U)(x >> 32)) : 32 + $leading32((U)x); }

static U $left32(U x, U n) { return x << (n & 31) | x >> (0 - n & 31); }

static U $right32(U x, U n) { return $left32(x, 0 - n); }

static L $left64(L x, L n) { return x << (n & 63) | x >> (0 - n & 63); }

static L $right64(L x, L n) { return $left64(x, 0 - n); }

static U $bits32(F x) { U y; memcpy(&y, &x, 4); return y; }

static L $bits64(D x) { L y; memcpy(&y, &x, 8); return y; }

static F $real32(U x) { F y; memcpy(&y, &x, 4); return y; }

static D $real64(L x) { D y; memcpy(&y, &x, 8); return y; }

/* A store to a volatile drops the x87's spare range, and keeps operations from being fused. */
static F $round32(D x) { volatile F y = (F)x; return y; }

static D $round64(long double x) { volatile D y = (D)x; return y; }

static D $add(D x, D y) { volatile D z = x + y; return z; }

static D $subtract(D x, D y) { volatile D z = x - y; return z; }

static int $is_tiny(D x) { return ($bits64(x) >> 52 & 2047) < 2; }

/* The x87 would round a subnormal result twice. Scaled by 2^-15360, it is subnormal there too. */
static long double $scale(void) {
    long double x = ldexp(1., -960);
    x *= x; x *= x; x *= x;
    return x * x;
}

static D $multiply(D x, D y) {
    volatile D z = x * y;
    return X87 && $is_tiny(z) && x && y ? $round64(x * $scale() * y / $scale()) : z;
}

static D $divide(D x, D y) {
    volatile D z = x / y;
    return X87 && $is_tiny(z) && x ? $round64(x * $scale() / y / $scale()) : z;
}

static D $root(D x) { volatile D z = sqrt(x); return z; }

static D $negate(D x) { return $real64($bits64(x) ^ (L)1 << 63); }

static D $absolute(D x) { return fabs(x); }

static D $copy_sign(D x, D y) { return $real64($bits64(fabs(x)) | $bits64(y) & (L)1 << 63); }

static D $floor(D x) { return $copy_sign(floor(x), x); }

static D $ceiling(D x) { return $copy_sign(ceil(x), x); }

static D $truncate(D x) { return $copy_sign(floor(fabs(x)), x); }

/* Adding 2^52 leaves no room for a fraction, so the addition itself rounds to even. */
static D $nearest(D x) {
    D big = 4503599627370496.;
    return fabs(x) < big ? $copy_sign($add(fabs(x), big) - big, x) : x;
}

static D $minimum(D x, D y) { return x < y ? x : y < x ? y : x == y ? $real64($bits64(x) | $bits64(y)) : x + y; }

static D $maximum(D x, D y) { return x > y ? x : y > x ? y : x == y ? $real64($bits64(x) & $bits64(y)) : x + y; }

static U $to_i32(D x) { return x != x ? 0 : x >= 2147483647. ? ~0u >> 1 : x <= -2147483648. ? 1u << 31 : (U)(int)x; }

static U $to_u32(D x) { return x >= 4294967295. ? ~0u : x > 0 ? (U)(S)x : 0; }

static L $to_i64(D x) {
    D top = 9223372036854775808.;
    return x != x ? 0 : x >= top ? ~(L)0 >> 1 : x <= -top ? (L)1 << 63 : (L)(S)x;
}

static L $to_u64(D x) {
    D top = 9223372036854775808.;
    return x >= 2 * top ? ~(L)0 : x >= top ? (L)(S)(x - top) | (L)1 << 63 : x > 0 ? (L)(S)x : 0;
}

static D $from_i32(U x) { return (int)x; }

/* Each half converts exactly, so only the sum rounds. */
static D $u64_to_f64(L x) { return $add((U)(x >> 32) * 4294967296., (U)x); }

static D $i64_to_f64(L x) { return $add((int)(x >> 32) * 4294967296., (U)x); }

/* Bits that a double would drop are folded into one that it keeps, so that only the float rounds. */
static F $u64_to_f32(L x) { return $round32($u64_to_f64(x >> 53 && x & 2047 ? x >> 11 << 11 | 2048 : x)); }

static F $i64_to_f32(L x) { return x >> 63 ? -$u64_to_f32(0 - x) : $u64_to_f32(x); }
