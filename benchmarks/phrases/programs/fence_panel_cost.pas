program Fence;
var
  width, depth, edge: integer;
  cost: real;

function Perimeter(a, b: integer): integer;
begin
  Perimeter := 2 * (a + b;
end;

begin
  write('Garden width: ');
  readln(width);
  write('Garden depth: ');
  readln(depth);
  edge := Perimeter(width, depth);
  cost := edge * 12.5;
  if cost > 500 then
    writeln('Too dear');
  else
    writeln('Cost is ', cost:0:2);
end.
