import java.util.*;

class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long[] values = new long[in.nextInt()];
        for (int i = 0; i < values.length; i++) values[i] = in.nextLong();
        Arrays.sort(values);
        int count = 1;
        for (int i = 1; i < values.length; i++) count += values[i] != values[i - 1] ? 1 : 0;
        System.out.println(count);
    }
}
