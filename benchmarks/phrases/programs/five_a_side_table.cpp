#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Team {
    string name;
    int pts = 0;
    int gd = 0;
};

void play(Team &home, Team &away, int hg, int ag) {
    home.gd += hg - ag;
    away.gd += ag - hg;
    if (hg > ag) {
        home.pts += 3;
    } else if (hg < ag) {
        away.pts += 3;
    } else {
        home.pts++;
        away.pts++;
    }
}

bool better(const Team &a, const Team &b) {
    if (a.pts != b.pts) return a.pts > b.pts;
    return a.gd > b.gd; // tie break
}

int main() {
    int n;
    cin >> n;
    vector<Team> v(n);
    for (auto &t : v) cin >> t.name;
    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++) {
            int x, y;
            cout << v[i].name << " vs " << v[j].name << ": ";
            cin >> x >> y;
            play(v[i], v[j], x, y);
        }
    }
    Team top = v[0];
    for (int i = 1; i < n; i++)
        if (better(v[i], top)) top = v[i];
    cout << "Champion: " << top.name << endl;
    return 0;
}
