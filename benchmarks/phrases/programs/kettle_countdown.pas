program KettleCountdown;
var secs, i: integer;
begin
  write('Seconds to boil: '); readln(secs);
  for i := secs downto 1 do
  begin
    writeln(i, ' to go')
    if i = 10 then writeln('Get the mugs');
  end;
  writeln('Tea is ready');
end.
