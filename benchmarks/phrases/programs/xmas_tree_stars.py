def tree(height):
    for row in range(height):
        spaces = height - row - 1
        stars = 2 * row + 1
        print(" " * spaces + "*" * stars)
    print(" " * (height - 1) + "|")

size = int(input("How tall? "))
while size < 2:
    size = int(input("At least 2: "))
tree(size)
