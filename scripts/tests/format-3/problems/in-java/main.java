// in-java
//
// Source:
// Time limit: 2000 ms
// Memory limit: 256 MB

import java.io.*;
import java.util.*;

public class Main {
    static BufferedReader in;
    static StringTokenizer tokens = new StringTokenizer("");

    static String next() throws IOException {
        while (!tokens.hasMoreTokens()) {
            tokens = new StringTokenizer(in.readLine());
        }
        return tokens.nextToken();
    }

    public static void main(String[] args) throws IOException {
        in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(new BufferedOutputStream(System.out));

        int n = Integer.parseInt(next());
        long total = 0;
        for (int i = 0; i < n; i++) {
            total += Long.parseLong(next());
        }
        out.println(total);
        out.flush();
    }
}
