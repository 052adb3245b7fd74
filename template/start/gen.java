// Prints one input, and exits with 0. It is called as: gen SEED
//
// The same seed must always give the same input. Small inputs find most bugs.

import java.util.*;

class Gen {
    public static void main(String[] args) {
        SplittableRandom rng = new SplittableRandom(Long.parseUnsignedLong(args[0]));
        int n = rng.nextInt(1, 9);
        System.out.println(n);
        for (int i = 1; i <= n; i++) {
            System.out.print(rng.nextInt(1, 21));
            System.out.print(i < n ? " " : "\n");
        }
    }
}
