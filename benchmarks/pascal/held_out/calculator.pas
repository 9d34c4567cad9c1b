uses sysutils, math;
label again;
var
  first, second, outcome: double;
  symbol: char;
  entry: string;
begin
again:
  write('Zahl eingeben (größer als 0): ');
  readln(entry);
  if not trystrtofloat(entry, first) then goto again;
  readln(symbol);
  readln(second);
  case symbol of
    '+': outcome := first + second;
    '-': outcome := first - second;
    '*', 'x': outcome := first * second;
    '/':
      begin
        if second = 0 then halt(1);
        outcome := first / second;
      end;
    '^': outcome := power(first, second);
  else
    outcome := max(first, second);
  end;
  writeln('Ergebnis: ' + floattostr(roundto(outcome, -2)));
end.
