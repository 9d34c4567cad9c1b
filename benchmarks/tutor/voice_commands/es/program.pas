program Tienda;
var
  valor, total, veces: integer;
  tipo: string;
  i: integer;
begin
  total := 0; veces := 0;
  write('Cantidad? ');
  readln(veces)
  for i := 1 to veces do
  begin
    readln(valor); total := total + vlaor;
    if valor > 100 then
      writeln('Es caro');
  end;
  writeln('Total: ', total, ' euros');
  writeln('Media: ', total / veces:0:2)
end.
