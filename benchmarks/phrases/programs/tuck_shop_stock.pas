program TuckShop;
var
  stock, sold: integer
  answer: char;
begin
  stock := 40;
  repeat
    write('How many sold? ');
    readln(sold);
    if sold > stock then
      writeln('Not enough')
    else
      stock := stock - sold;
    write('More? ');
    readln(anser);
  until (answer = 'n') or (stock = 0);
  writeln('Bars left: ', stock);
end.
