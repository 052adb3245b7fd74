import java.util.*;

class Gen {
    public static void main(String[] args) {
        Random random = args.length > 0 ? new Random(Long.parseLong(args[0])) : new Random();
        int n = random.nextInt(20) + 1;
        System.out.println(n);
        for (int i = 1; i <= n; i++) {
            System.out.print(random.nextInt(100) + 1);
            System.out.print(i == n ? "\n" : " ");
        }
    }
}
