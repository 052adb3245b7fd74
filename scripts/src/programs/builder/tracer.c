/* Linked into a traced build. The compiler calls these functions, and at the end of the run they
 * print to stderr which blocks ran, and which values were compared. See programs/trace.rs. */
#include <stdint.h>
#include <stdio.h>

#define PLACES 8192 /* a power of two */
#define PAIRS 3
#define CALLER ((uintptr_t)__builtin_return_address(0))

struct place {
    uintptr_t address;
    uint64_t runs;
    uint64_t unequal;
    int is_comparison;
    /* The first unequal pair, and the latest ones. */
    int64_t pairs[PAIRS][2];
};

static struct place places[PLACES];
/* From an address to its place, counted from 1. Few pages are touched, so a fork stays cheap. */
static uint16_t table[2 * PLACES];
static unsigned used;

static struct place *visit(uintptr_t address) {
    unsigned slot = (unsigned)address % (2 * PLACES);
    while (table[slot] && places[table[slot] - 1].address != address) {
        slot = (slot + 1) % (2 * PLACES);
    }
    if (!table[slot]) {
        unsigned next = used;
        if (next >= PLACES) {
            return 0;
        }
        used = next + 1;
        places[next].address = address;
        table[slot] = next + 1;
    }
    struct place *place = &places[table[slot] - 1];
    place->runs++;
    return place;
}

static void compare(uintptr_t address, int64_t left, int64_t right) {
    struct place *place = visit(address);
    if (!place) {
        return;
    }
    place->is_comparison = 1;
    if (left != right) {
        uint64_t count = place->unequal++;
        int64_t *pair = place->pairs[count == 0 ? 0 : 1 + (count - 1) % (PAIRS - 1)];
        pair[0] = left;
        pair[1] = right;
    }
}

void __sanitizer_cov_trace_pc(void) { visit(CALLER); }

#define COMPARISONS(bytes, type) \
    void __sanitizer_cov_trace_cmp##bytes(type left, type right) { compare(CALLER, left, right); } \
    void __sanitizer_cov_trace_const_cmp##bytes(type left, type right) { compare(CALLER, right, left); }

COMPARISONS(1, uint8_t)
COMPARISONS(2, int16_t)
COMPARISONS(4, int32_t)
COMPARISONS(8, int64_t)

void __sanitizer_cov_trace_cmpf(float left, float right) { (void)left, (void)right; }

void __sanitizer_cov_trace_cmpd(double left, double right) { (void)left, (void)right; }

/* `cases` holds their count, their width and then their values. Each gets an address of its own. */
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) {
    for (uint64_t index = 0; index < cases[0] && index < 16; index++) {
        compare((uintptr_t)&cases[2 + index], value, cases[2 + index]);
    }
}

/* What is added to the addresses in the program's file when it is loaded. */
static uintptr_t base(void) {
#ifdef __ELF__
    extern const unsigned char __executable_start[];
    const int is_relocated = __executable_start[16] == 3; /* its type is ET_DYN */
    return is_relocated ? (uintptr_t)__executable_start : 0;
#else
    return (uintptr_t)&base;
#endif
}

__attribute__((destructor)) static void report(void) {
    static char buffer[1 << 14];
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    fputs("\n#trace\n", stderr);
    for (const struct place *place = places; place < places + used; place++) {
        fprintf(stderr, "%c %lld %llu", place->is_comparison ? 'c' : 'b',
                (long long)(place->address - base()), (unsigned long long)place->runs);
        if (place->is_comparison) {
            fprintf(stderr, " %llu", (unsigned long long)(place->runs - place->unequal));
        }
        for (unsigned index = 0; index < PAIRS && index < place->unequal; index++) {
            const int64_t *pair = place->pairs[index];
            fprintf(stderr, " %lld %lld", (long long)pair[0], (long long)pair[1]);
        }
        fputc('\n', stderr);
    }
    fflush(stderr);
}
