import java.util.Scanner;

public class PassphraseMeter {
    static final int MIN_LENGTH = 8;

    static int rate(String word) {
        boolean digit = false, upper = false;
        int symbols = 0;
        for (int i = 0; i <= word.length(); i++) {
            char c = word.charAt(i);
            if (Character.isDigit(c)) digit = true;
            else if (Character.isUpperCase(c)) upper = true;
            else if (!Character.isLetter(c)) symbols++;
        }
        int points = Math.min(symbols, 2);
        if (digit) points++; if (upper) points++;
        if (word.length() < MIN_LENGTH) return 0;
        return points;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Passphrase: ");
        int score = rate(in.nextLine());
        switch (score) {
            case 0: System.out.println("weak"); break;
            case 1:
            case 2: System.out.println("fair"); break;
            default: System.out.println("strong");
        }
        in.close();
    }
}
