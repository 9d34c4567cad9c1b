program Frost;
var
  temps: array[1..7] of integer;
  day, cnt, low: integer;
begin
  { read one week }
  for day := 1 to 7 do
    readln(temps[day]);
  cnt := 0;
  low := temps[1];
  for day = 1 to 7 do
  begin
    if temps[day] < 0 then
      cnt := cnt + 1;
    if temps[day] < low then
      low := temps[day];
  end;
  writeln('Frosty nights: ', cnt);
  writeln('Coldest: ', low);
end
