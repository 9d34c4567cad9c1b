program Sum;
var
  i, total: integer;

procedure Show(n: integer);
begin
  writeln('Sum: ', n) { the result }
end;

begin
  total := 0;
  for i := 1 to 10 do
    total := total + i * i;
  if total > 99 then
    Show(total);
  else
    Show(0)
end.
