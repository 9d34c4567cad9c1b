program Walking;
const
  target = 30;
var
  day, miles, distance, longest: integer;
  average: real;
begin
  distance := 0;
  longest := 0;
  for day := 1 to 7 do
  begin
    write('Miles on day ', day, ': ');
    readln(miles)
    distance := distance + miles;
    if miles > longest then
      longest := miles;
  end;
  average := distence / 7;
  writeln('Your daily average is ', average);
  if distance >= target then
    writeln('Well done this week');
end.
