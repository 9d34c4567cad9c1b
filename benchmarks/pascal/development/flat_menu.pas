program caixa;
uses crt;
var saldo,valor:real;
opcao:integer;
begin
clrscr;
saldo:=0;
repeat
writeln('1 - Depósito');
writeln('2 - Saque');
readln(opcao);
if (opcao=1) or (opcao=2) then
begin
write('Valor: ');
readln(valor);
end;
if opcao=1 then saldo:=saldo+valor;
if (opcao=2) and (valor<=saldo) then saldo:=saldo-valor;
gotoxy(1,10);
writeln('Saldo é ',saldo:0:2);
until opcao=0;
readkey;
end.
