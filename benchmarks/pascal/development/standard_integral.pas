{$mode iso}
program integral(input, output);
const steps = 100;
type name = packed array [1..5] of char;
var title: name;

function area(function f(x: real): real; low, high: real): real;
  var i: integer; width, sum: real;
  function middle(k: integer): real;
  begin
    middle := low + (k - 0.5) * width
  end;
begin
  width := (high - low) / steps;
  sum := 0.0;
  for i := 1 to steps do
    sum := sum + f(middle(i));
  area := sum * width
end;

function cube(x: real): real;
begin
  cube := x * x * x
end;

begin
  title := 'cubes';
  while input^ = ' ' do get(input);
  writeln(title, area(cube, 0, 1.5e0):10:4)
end.
