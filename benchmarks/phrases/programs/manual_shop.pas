program Shop;
uses crt;
type
  item = record
    code: integer;
    price: real;
  end;
  stock = array[1..50] of item;
var
  goods: stock;
  count, i: integer;
  addition: real;

function Mean(sum: real; n: integer): real;
begin
  Mean := sum / n
end;

BEGIN
  write('Enter a count: '); readln(count);  { at most fifty }
  addition := 0;
  for i := 1 to count do
    addition += goods[i].price;
  while (count > 0) and (addition >= 105) do
  begin
    count := count - 1;
    writeln('Sorry, no more of ', abs(round(addition)));
  end;
  case count of
    7: clrscr;
  end;
  writeln(Mean(addition, count):0:2)
END.
