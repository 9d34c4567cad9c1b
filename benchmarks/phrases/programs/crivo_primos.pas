program Crivo;
const
  LIMITE = 200;
var
  primo: array[2..LIMITE] of boolean;
  i, j, total: integer;
begin
  for i := 2 to LIMITE do
    primo[i] := true;
  i := 2;
  while i * i <= LIMITE do
  begin
    if primo[i] then
    begin
      j := i * i;
      while j <= LIMITE do
      begin
        primo[j] := false;
        j := j + i;
      end;
    end;
    i := i + 1;
  end;
  total := 0;
  for i := 2 to LIMITE do
    if primo[i] then
    begin
      write(i:5);
      total := total + 1;
      if total mod 10 = 0 then
        writeln;
    end;
  writeln;
  writeln('Foram encontrados ', total, ' numeros primos.');
end.
