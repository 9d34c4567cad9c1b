program BakeryTill;
const
  BreadPrice = 2.40;
  BunPrice = 0.85;
  CakePrice = 12.00;
var
  choice, amount: integer;
  total, paid: real;

procedure ShowMenu;
begin
  writeln('1 - bread');
  writeln('2 - bun');
  writeln('3 - cake');
  writeln('0 - pay');
end;

begin
  total := 0;
  repeat
    ShowMenu;
    readln(choice);
    if choice <> 0 then
    begin
      write('How many? ');
      readln(amount);
      case choice of
        1: total := total + amount * BreadPrice;
        2: total := total + amount * BunPrice;
        3: total := total + amount * CakePrice;
      else
        writeln('We do not sell that');
      end;
    end;
  until choice = 0;
  { big orders get ten percent off }
  if total > 30 then
    total := total * 0.9;
  writeln('To pay: ', total:0:2);
  readln(paid);
  while paid < total do
  begin
    writeln('Not enough, try again');
    readln(paid);
  end;
  writeln('Change: ', paid - total:0:2);
end.
