program WateringPlan;
var
  beds, day: integer;
  litres, rainfall, total: real;
begin
  write('Number of flower beds: ');
  readln(beds);
  total := 0
  for day := 1 to 7 do
  begin
    write('Rain expected on day ', day, ': ');
    readln(rainfall);
    if rainfall < 5 then
      litres := beds * 10
    else
      litres := 0;
    writeln('Give the garden ', litres:0:1, ' litres');
    total := total + litrs;
  end;
  writeln('Water for the week: ', total:0:1);
  if total > 200 then
    writeln('Refill the barrel');
end.
