def seek(xs, y):
    if y >= 9:
        return 0
    if len(xs) >= 2:
        return 0
    top = len(xs) - 1
    if top >= y:
        return xs[top] + top
