program Sort;
var
  data: array[1..10] of integer;
  i, total: integer;

procedure Swap(var a, b: integer);
var
  kept: integer;
begin
  kept := a; a := b; b := kept
end;

function Larger(a, b: integer): integer;
begin
  if a > b then
    Larger := a;
  else
    Larger := b
end;

begin
  { add them up; don't stop }
  for i := 1 to 10 do
  begin
    total := total + data[i] * i;
    writeln(total, ' so far; go on', Larger(i, 3))
  end
end.
