program ContaDeLuz;
uses crt;
const
  TARIFA = 0.82;
  TAXA_FIXA = 12.5;
var
  anterior, atual, consumo: longint;
  bandeira: char;
  total: real;
begin
  clrscr;
  write('Leitura anterior: ');
  readln(anterior);
  write('Leitura atual: ');
  readln(atual);
  while atual < anterior do
  begin
    writeln('Leitura errada, digite de novo');
    readln(atual)
  end;
  consumo := atual - anterior;
  write('Bandeira (V/A/R): ');
  readln(bandeira);
  total := consumo * TARIFA;
  if upcase(bandeira) = 'A' then
    total := total + consumo * 0.02;
  if upcase(bandeira) = 'R' then
    total := total + consumo * 0.05;
  // tarifa social
  if consumo <= 100 then
    total := total * 0.6
  else
    total := total + TAXA_FIXA;
  writeln('Consumo: ', consumo, ' kWh');
  writeln('Total a pagar: R$ ', total:8:2);
  readkey;
end.
