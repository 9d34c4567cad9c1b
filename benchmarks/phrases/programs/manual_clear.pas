procedure Clear;
begin
  v[i] := 0;
  write(i, e)
end;
BEGIN
  Clear
END.