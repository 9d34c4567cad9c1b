#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Song {
    string title;
    int seconds;
};

void printTime(int s) {
    cout << s / 60 << ":";
    if (s % 60 < 10) cout << "0";
    cout << s % 60 << endl;
}

int longest(const vector<Song>& songs) {
    int best = 0;
    for (size_t i = 1; i < songs.size(); i++)
        if (songs[i].seconds > songs[best].seconds) best = i;
    return best;
}

int main() {
    const int limit = 45 * 60;
    vector<Song> tape; Song next; int used = 0;
    while (cin >> next.title >> next.seconds) {
        if (used + next.seconds > limit) {
            cout << "No room for " << next.title << endl;
            break;
        }
        tape.push_back(next);
        used += next.seconds;
    }
    if (tape.empty()) return 1;
    cout << "Total "; printTime(used);
    cout << "Longest " << tape[longest(tape)].title << endl;
    return 0;
}
