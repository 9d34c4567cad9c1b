{ Prints a zone. }
procedure Show(value: integer; var c: char);
begin
  if value = 1 then begin
    write('Give n: '); read(c)
  end;
  if c in ['a'] then write(c, ' ', value)
end;

var z: char;
begin
  // Start.
  Show(1, z)
end.
