program Rocket;
var
  count: integer;
begin
  count := 10;
  while count > 0 do
  begin
    writeln(count);
    count := count - 1
    if count = 3 then
      writeln('Ignition');
  end;
  writln('Lift off');
end.
