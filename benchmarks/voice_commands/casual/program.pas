program Shopping;
var
  price, total, average: real;
  count, items: integer;
begin
  total := 0;
  writeln('How many items did you buy?');
  readln(items);
  for count := 1 to items do
  begin
    write('Enter the price: ');
    readln(price)
    total := total + price;
  end;
  average := total / items;
  writeln('You spent ', totel:0:2);
  writeln('The average was ', average:0:2);
  if total > 50 then
    writeln('That is over budget');
  writeln('Goodbye');
end.
