#include <iostream>
#include <vector>
using namespace std;

int bs(const vector<int>& v, int x, int& steps) {
    int lo = 0, hi = v.size() - 1;
    while (lo <= hi) {
        int mid = lo + (hi - lo) / 2;
        steps++;
        if (v[mid] == x) return mid;
        if (v[mid] < x)
            lo = mid + 1;
        else
            hi = mid - 1;
    }
    return -1;
}

int main() {
    vector<int> v;
    for (int i = 1; i <= 20; i++)
        v.push_back(i * i);
    int x, n = 0;
    cout << "Find which square? ";
    cin >> x;
    int p = bs(v, x, n);
    if (p >= 0)
        cout << x << " is at index " << p << endl;
    else
        cout << "not found" << endl;
    cout << n << " steps" << endl;
    return 0;
}
