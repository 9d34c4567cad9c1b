import math

CARNE_POR_ADULTO = 0.4  # em quilos
PRECOS = {"picanha": 79.9, "linguiça": 24.5, "frango": 18.0}


def quilos_de_carne(adultos, criancas=0):
    """Criança come a metade."""
    quilos = (adultos + criancas / 2) * CARNE_POR_ADULTO
    return math.ceil(quilos)


def ler_convidados():
    convidados = []
    while True:
        nome = input("Nome (vazio para parar): ").strip()
        if nome == "":
            break
        try:
            idade = int(input("Idade: "))
        except ValueError:
            print("Idade inválida!")
            continue
        convidados.append((nome, idade))
    return convidados


lista = ler_convidados()
pagantes = [nome for nome, idade in lista if idade >= 12]
quilos = quilos_de_carne(len(pagantes), len(lista) - len(pagantes))
total = 0
for carne, preco in PRECOS.items():
    total += preco * quilos / 3
    print(carne, round(quilos / 3, 1), "kg")

if len(pagantes) > 0:
    print(f"Cada um paga R$ {total / len(pagantes):.2f}")
else:
    print("Ninguém para pagar a conta")
