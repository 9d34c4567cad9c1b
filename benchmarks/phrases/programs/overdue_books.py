# library fines homework
DAILY_FINE = 0.25
MAX_FINE = 5

loans = [
    ("Anna", "Matilda", 20),
    ("Ben", "The Hobbit", 9),
    ("Anna", "Holes", 45),
    ("Carlos", "Dune", 15),
]


def fine_for(days_out, allowed=14):
    late = days_out - allowed
    if late <= 0:
        return 0
    fine = late * DAILY_FINE
    return min(fine, MAX_FINE)


def add_up(loans):
    owed = {}
    for name, title, days in loans:
        if name not in owed:
            owed[name] = 0
        owed[name] += fine_for(days)
    return owed


debts = add_up(loans)
worst = None
for name in sorted(debts):
    if debts[name] == 0:
        continue
    print(name, "owes", round(debts[name], 2))
    if worst is None or debts[name] > debts[worst]:
        worst = name

print("Total:", sum(debts.values()))
print("Send a letter to", worst)
