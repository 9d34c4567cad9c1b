program SwimLaps;
var
  i, laps: integer;
  time, total, best: real;
begin
  write('Number of laps: ');
  readln(laps);
  total := 0;
  best := 999;
  for i := 1 to laps
  begin
    readln(time);
    total := total + time;
    if time < best then
      best := time;
  end;
  writeln('Best lap ', best:0:1);
  writeln('Average ', totl / laps:0:1);
end.
