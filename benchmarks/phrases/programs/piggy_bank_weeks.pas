program PiggyBank;
var
  balance, goal, pocket: integer;
  weeks: integr;
begin
  write('Goal: ');
  readln(goal);
  write('Pocket money: ');
  readln(pocket);
  balance := 0;
  weeks := 0;
  while balance < goal
  begin
    balance := balance + pocket;
    weeks := weeks + 1;
    if weeks mod 4 = 0 then
      balance := balance + 5;
  end;
  writeln('It takes ', weeks, ' weeks');
  writeln('Left over: ', balance - goal);
end.
