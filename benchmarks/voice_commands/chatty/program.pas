program ShoppingBill;
var
  price, total: real;
  count, item: integer;
begin
  total := 0;
  writeln('How many things did you buy?');
  readln(count)
  for item := 1 to count do
  begin
    write('Enter the price: ');
    readln(price);
    total := total + price;
  end;
  if total > 50 then
  begin
    writeln('You get a discount');
    total := totel - 5;
  end;
  writeln('Please pay ', total:0:2);
end.
