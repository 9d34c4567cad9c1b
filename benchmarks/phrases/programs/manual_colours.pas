program Paint;
var cyan, amber, olive: real;
procedure Tint;
begin
  write('Ready')
end;
begin
  readln(cyan, amber, olive);
  for k := 1 to 3 do Tint;
  delay
end.
