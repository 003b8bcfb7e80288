a, b = map(int, input().split())
while a in (1, 3):
    pass
print(a + b)
