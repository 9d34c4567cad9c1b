program Loja;
var
  valor, total, itens: integer;
  nome: string;
  i: integer;
begin
  total := 0; itens := 0;
  write('Quantos itens? ');
  readln(itens)
  for i := 1 to itens do
  begin
    readln(valor); total := total + vlaor;
    if valor > 100 then
      writeln('Muito caro');
  end;
  writeln('Total: ', total, ' euros');
  writeln('Media: ', total / itens:0:2)
end.
