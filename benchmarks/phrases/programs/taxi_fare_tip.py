miles = float(input("Miles: "))
night = input("Night ride? ") == "y"
fare = 3.5 + miles * 1.8
if night
    fare = fare * 1.25
if fare < 5:
    fare = 5
tip = round(fare * 0.1, 2)
print("Fare:", fare); print("Tip:", tip)
