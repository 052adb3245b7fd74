// Plays the judge. It is called as: interactor INPUT OUTPUT ANSWER
//
// INPUT holds what the judge knows: here a bound and a secret. stdin and stdout are the solution.
// Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

import java.io.*;
import java.util.*;

class Interactor {
    static final int MAX_QUERIES = 30;

    static void wrong(String reason) {
        System.err.println(reason);
        System.exit(1);
    }

    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(new File(args[0]));
        Scanner solution = new Scanner(System.in);
        long bound = input.nextLong();
        long secret = input.nextLong();
        // System.out.println flushes. A PrintWriter would not.
        System.out.println(bound);
        for (int turn = 0; turn <= MAX_QUERIES; turn++) {
            String kind = solution.hasNext() ? solution.next() : "";
            long number = solution.hasNextLong() ? solution.nextLong() : 0;
            if (number < 1 || number > bound) wrong("no legal query");
            if (kind.equals("!")) {
                if (number != secret) wrong("that is not the secret");
                return;
            }
            if (!kind.equals("?")) wrong("neither ? nor !");
            System.out.println(secret > number ? "above" : "not above");
        }
        wrong("too many queries");
    }
}
