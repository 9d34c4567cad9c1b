program CanteenTill;
var
  price, total, paid: real;
  items, i: integer;
begin
  total := 0;
  write('How many items? ');
  readln(items)
  for i := 1 to items do
  begin
    write('Price of item ', i, ': ');
    readln(price);
    total := total + pirce;
  end;
  if total > 100 then
    total := total * 0.9;
  writeln('To pay: ', total:0:2);
  readln(paid);
  writeln('Change: ', paid - total:0:2);
end.
