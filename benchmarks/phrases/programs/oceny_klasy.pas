program oceny;
var
  t: array[1..30] of integer;
  n, i, j, pom, suma, ile: integer;
  sr: real;
begin
  write('Ilu uczniow? ');
  readln(n);
  suma := 0;
  for i := 1 to n do
  begin
    read(t[i]);
    suma := suma + t[i]
  end;
  sr := suma / n;
  // sortowanie
  for i := 1 to n - 1 do
    for j := 1 to n - i do
      if t[j] > t[j + 1] then
      begin
        pom := t[j];
        t[j] := t[j + 1]
        t[j + 1] := pom;
      end;
  ile := 0;
  for i := 1 to n do
    if t[i] > sr then ile := ile + 1;
  writeln('Srednia: ', sr:4:2);
  writeln('Najnizsza: ', t[1]);
  writeln('Najwyzsza: ', t[n]);
  writeln('Powyzej sredniej: ', ile);
end.
