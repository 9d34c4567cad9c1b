type row = array[1..3] of real;
procedure Load(var r: row);
var n: integer; a: row;
procedure Go; begin
  if true then begin
    n := 1;
    Load(a)
  end;
end;
begin end.