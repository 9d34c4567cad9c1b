def merge(a, b):
    out = []
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            out.append(a[i])
            i += 1
        else:
            out.append(b[j])
            j += 1
    return out + a[i:] + b[j:]


def msort(xs):
    if len(xs) < 2:
        return xs
    m = len(xs) // 2
    l = msort(xs[:m])
    r = msort(xs[m:])
    return merge(l, r)


data = [38, 27, 43, 3, 9, 82, 10]
print("before:", data)
print("after:", msort(data))
