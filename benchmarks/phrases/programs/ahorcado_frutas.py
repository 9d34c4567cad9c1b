import random

palabras = ["manzana", "pera", "naranja", "uva"]
secreta = random.choice(palabras)
vidas = 6
usadas = []

def mostrar(p, letras):
    s = ""
    for c in p:
        if c in letras:
            s = s + c
        else:
            s = s + "_"
    return s

while vidas > 0:
    print(mostrar(secreta, usadas))
    letra = input("Letra: ").lower()
    if len(letra) != 1:
        print("Solo una letra")
        continue
    if letra in usadas:
        print("Ya la dijiste")
        continue
    usadas.append(letra)
    if letra not in secreta
        vidas = vidas - 1
        print("Te quedan", vidas)
    elif mostrar(secreta, usadas) == secreta:
        print("Ganaste!")
        break

if vidas == 0:
    print("Perdiste, era", secreta)
