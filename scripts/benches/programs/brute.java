import java.util.*;

class Brute {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        in.nextInt();
        Set<Long> seen = new HashSet<>();
        while (in.hasNextLong()) seen.add(in.nextLong());
        System.out.println(seen.size());
    }
}
