class Ticket {
    int fare(int zones) { return zones; }
    int fare(int zones, boolean child) { return zones / 2; }
    int fare() { return 1; }
}
