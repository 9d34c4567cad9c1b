program Picnic;
var
  guests, sandwiches: integer;
  price, total, budget: real;
begin
  writeln('How many guests are coming?');
  readln(guests);
  price := 2.5;
  budget := 40
  sandwiches := guests * 3;
  total := sandwiches * price;
  writeln('Sandwiches needed: ', sandwiches);
  if total > budget then
  begin
    total := total - 5;
    writeln('You get a discount');
  end;
  writeln('Money left: ', budjet - total);
  writeln('Enjoy your lunch');
end.
