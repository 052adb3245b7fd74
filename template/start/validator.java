// Reads an input from stdin, and decides whether it is legal.
//
// Exit with 0 if it is, or with 1 if it is not. What you print to stderr is shown as the reason.

import java.util.*;

class Validator {
    static void require(boolean holds, String rule) {
        if (!holds) {
            System.err.println(rule);
            System.exit(1);
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long n = in.hasNextLong() ? in.nextLong() : 0;
        require(n >= 1, "n must be at least 1");
        long count = 0;
        for (; in.hasNextLong(); in.nextLong()) count++;
        require(count == n, "there must be n values");
    }
}
