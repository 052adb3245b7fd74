// Decides whether an output is right. It is called as: checker INPUT OUTPUT ANSWER
//
// Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

import java.io.*;
import java.util.*;

class Checker {
    static void wrong(String reason) {
        System.err.println(reason);
        System.exit(1);
    }

    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(new File(args[0]));
        Scanner output = new Scanner(new File(args[1]));
        Scanner answer = new Scanner(new File(args[2]));

        // Replace this with the problem's own rule.
        while (answer.hasNext()) {
            String expected = answer.next();
            if (!output.hasNext() || !output.next().equals(expected)) wrong("expected " + expected);
        }
        if (output.hasNext()) wrong("extra output");
    }
}
