import java.util.*;

public class KinoSitzplan {
    static boolean[][] saal = new boolean[5][8];

    static void zeige() {
        for (int r = 0; r < saal.length; r++) {
            for (int p = 0; p < saal[r].length; p++) {
                System.out.print(saal[r][p] ? "X" : ".");
            }
            System.out.println();
        }
    }

    static boolean buche(int reihe, int platz) {
        if (reihe < 0 || reihe > 4) return false;
        if (saal[reihe][platz]) return false;
        saal[reihe][platz] = true;
        return true;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int kasse = 0;
        String antwort;
        do {
            zeige();
            int r = sc.nextInt() - 1;
            int p = sc.nextInt() - 1;
            if (buche(r, p)) {
                // hinten ist teurer
                if (r >= 3) kasse += 11;
                else kasse += 8;
            } else {
                System.out.println("Geht nicht");
            }
            System.out.println("Noch eine Karte?");
            antwort = sc.next();
        } while (antwort.equals("ja"));
        System.out.println("Summe: " + kasse + " Euro");
    }
}
