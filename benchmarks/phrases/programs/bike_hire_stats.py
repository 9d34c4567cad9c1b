import csv
import sys

def load_trips(path):
    trips = []
    with open(path, newline="") as f:
        for row in csv.DictReader(f):
            try:
                minutes = int(row["minutes"])
            except ValueError:
                continue
            trips.append((row["station"], minutes))
    return trips

def averages(trips):
    totals = {}; counts = {}
    for station, minutes in trips:
        if minutes < 2 or minutes > 600:  # false starts and lost bikes
            continue
        totals[station] = totals.get(station, 0) + minutes
        counts[station] = counts.get(station, 0) + 1
    return {s: totals[s] / counts[s] for s in totals}

trips = load_trips(sys.argv[1])
result = averages(trips)
ranked = sorted(result, key=result.get, reverse=True)
for name in ranked[:3]:
    print(f"{name}: {result[name]:.1f} min")
print(len(trips), "trips read")
