program DigitFlipper;
var n, rest, rev: longint;
begin
  readln(n);
  rest := n; rev := 0;
  while rest > 0 do
  begin
    rev := rev * 10 + rest mod 10;
    rest := rest div 10;
  end;
  if rev = n then writeln('same') else writeln(rev);
end.
