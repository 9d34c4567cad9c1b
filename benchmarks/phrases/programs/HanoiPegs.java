import java.util.Scanner;

public class HanoiPegs {
    private static final int MAX_DISKS = 10;
    private static int moves = 0;

    // Moves a whole tower, one disk at a time
    static void solve(int disks, char source, char target, char spare) {
        if (disks == 0) {
            return;
        }
        solve(disks - 1, source, spare, target);
        moves++;
        System.out.println("Disk " + disks + ": " + source + " to " + target);
        solve(disks - 1, spare, target, source);
    }

    static long expected(int disks) {
        long power = 1;
        for (int step = 0; step < disks; step++) {
            power *= 2;
        }
        return power - 1; // two to the n, minus one
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("How many disks? ");
        int height = keyboard.nextInt();
        if (height < 1 || height > MAX_DISKS) {
            System.out.println("Choose between 1 and " + MAX_DISKS);
        } else {
            solve(height, 'A', 'C', 'B');
            System.out.println("Moves made: " + moves);
            System.out.println("Moves expected: " + expected(height));
        }
        keyboard.close();
    }
}
