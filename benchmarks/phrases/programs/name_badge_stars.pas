program Badge;
var
  name: string;
  size: integer;

procedure Stars(n: integer);
var
  k: integer;
begin
  for k := 1 to n do
    write('*');
  writeln;
end;

begin
  writeln('What is your name?);
  readln(name);
  size := lenght(name) + 4;
  Stars(size);
  writeln('* ', name, ' *');
  Stars(size);
end.
