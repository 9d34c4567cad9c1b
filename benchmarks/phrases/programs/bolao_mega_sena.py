from random import randint


def sortear():
    dezenas = []
    while len(dezenas) < 6:
        numero = randint(1, 60)
        if numero not in dezenas:
            dezenas.append(numero)
    return sorted(dezenas)


def conta_acertos(aposta, resultado):
    acertos = 0
    for numero in aposta:
        if numero in resultado:
            acertos = acertos + 1
    return acertos


def main():
    apostas = []
    qtd = int(input("Quantos jogos? "))
    for i in range(qtd):
        partes = input("Jogo " + str(i + 1) + ": ").split()
        apostas.append([int(p) for p in partes])
    resultado = sortear()
    print("Sorteadas:", resultado)
    melhor = 0
    # confere cada jogo
    for aposta in apostas:
        acertos = conta_acertos(aposta, resultado)
        if acertos == 6:
            print("SENA!!!")
        elif acertos == 5:
            print("Quina!")
        elif acertos == 4:
            print("Quadra")
        else:
            print("Não foi dessa vez")
        if acertos > melhor:
            melhor = acertos
    print("Melhor jogo:", melhor, "acertos")


if __name__ == "__main__":
    main()
