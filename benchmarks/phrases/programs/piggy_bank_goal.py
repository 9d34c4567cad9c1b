class PiggyBank:
    """Keeps my pocket money."""

    def __init__(self, owner):
        self.owner = owner
        self.balance = 0
        self.history = []

    def put_in(self, amount):
        self.balance += amount
        self.history.append(amount)

    def take_out(self, amount):
        if amount > self.balance:
            print("You don't have that much")
            return False
        self.balance -= amount
        self.history.append(-amount)
        return True


bank = PiggyBank(input("Name? "))
try:
    goal = int(input("Price of the bike? "))
except ValueError:
    goal = 100

week = 0
while bank.balance < goal:
    week += 1
    bank.put_in(5)
    if week % 4 == 0:
        bank.take_out(8)  # cinema
    if week == 10:
        bank.put_in(20)  # birthday

spent = [-x for x in bank.history if x < 0]
print(f"{bank.owner} needs {week} weeks")
print("Spent on the way:", sum(spent))
print("Last three moves:", bank.history[-3:])
