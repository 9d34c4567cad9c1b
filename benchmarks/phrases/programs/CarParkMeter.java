import java.util.Scanner;

public class CarParkMeter {
    static final double RATE = 1.5;

    // "14:30" becomes 870
    static int toMinutes(String time) {
        String[] parts = time.split(":");
        int h = Integer.parseInt(parts[0]);
        int m = Integer.parseInt(parts[1]);
        return h * 60 + m;
    }

    static double price(int minutes, boolean weekend) {
        if (minutes <= 15) {
            return 0;
        }
        int hours = (minutes + 59) / 60;
        double cost = hours * RATE;
        if (weekend) {
            cost = cost / 2;
        }
        return Math.min(cost, 12.0);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Arrived: ");
        int start = toMinutes(in.nextLine());
        System.out.print("Left: ");
        int stop = toMinutes(in.nextLine());
        if (stop < start) {
            stop += 24 * 60;
        }
        System.out.print("Day: ");
        String day = in.nextLine();
        boolean weekend = day.equals("Sat") || day.equals("Sun");
        System.out.println("Please pay " + price(stop - start, weekend));
        in.close();
    }
}
