program Shop;
var
  price, total, count: integer;
  name: string;
  i: integer;
begin
  total := 0; count := 0;
  write('How many things? ');
  readln(count)
  for i := 1 to count do
  begin
    readln(price); total := total + pirce;
    if price > 100 then
      writeln('That is dear');
  end;
  writeln('Total: ', total, ' euros');
  writeln('Average: ', total / count:0:2)
end.
