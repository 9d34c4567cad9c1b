program CaixaEletronico;
var
  saldo, valor, opcao: integer;

procedure EntregaNotas(quantia: integer);
var
  de50, de10: integer;
begin
  de50 := quantia div 50;
  quantia := quantia mod 50;
  de10 := quantia div 10;
  writeln(de50, ' nota(s) de 50 e ', de10, ' de 10');
end;

begin
  saldo := 500;
  repeat
    writeln('1-Saldo 2-Saque 3-Deposito 0-Sair');
    readln(opcao);
    case opcao of
      1: writeln('Seu saldo: R$ ', saldo);
      2: begin
           write('Valor do saque: ');
           readln(valor);
           if valor > saldo then
             writeln('Saldo insuficiente')
           else if valor mod 10 <> 0 then
             writeln('Valor invalido')
           else
           begin
             saldo := saldo - valor;
             EntregaNotas(valor);
           end;
         end;
      3: begin
           write('Valor do deposito: ');
           readln(valor);
           saldo := saldo + valor; // falta validar
         end;
    end;
  until opcao = 0;
  writeln('Volte sempre!');
end.
