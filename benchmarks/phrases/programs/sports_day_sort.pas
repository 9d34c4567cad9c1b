program SportsDay;
var
  times: array[1..10] of integer;
  n, i, j: integer;

procedure Swap(var a, b: integer);
begin
  temp := a;
  a := b;
  b := temp;
end;

begin
  write('Number of runners: ');
  readln(n);
  for i := 1 to n do
    readln(times[i]);
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if times[j] > times[j + 1] then
        Swap(times[j], times[j + 1];
  writeln('Fastest first');
  for i := 1 to n do
    writeln(i, '. ', times[i]);
end.
