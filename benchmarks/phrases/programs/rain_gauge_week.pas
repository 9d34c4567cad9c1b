program RainGauge;
const
  Days = 7;
var
  rain: array[1..Days] of integer;
  d, sum, wettest: integer;
  average: integer;
begin
  sum = 0;
  wettest := 1;
  for d := 1 to Days do
  begin
    write('Rain on day ', d, ': ');
    readln(rain[d]);
    sum := sum + rain[d];
    if rain[d] > rain[wettest] then
      wettest := d;
  end;
  average := sum / Days;
  writeln('Average rain: ', average);
  writeln('Wettest day: ', wettest);
end.
