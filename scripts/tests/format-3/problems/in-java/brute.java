// The simplest program that is plainly right. Small inputs are all it has to handle.

import java.util.*;

class Brute {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        in.next();
        long total = 0;
        while (in.hasNext()) {
            total += Long.parseLong(in.next());
        }
        System.out.println(total);
    }
}
