program Fraccion;
var
  num, den, d: integer;

function mcd(a, b: integer): integer;
begin
  if b = 0 then
    mcd := a
  else
    mcd := mcd(b, a mod b);
end;

begin
  write('Numerador: ');
  readln(num);
  repeat
    write('Denominador (distinto de cero): ');
    readln(den);
  until den <> 0;
  d := mcd(abs(num), abs(den));
  num := num div d;
  den := den div d;
  if den < 0 then
  begin
    num := -num;
    den := -den;
  end;
  if den = 1 then
    writeln('Es un entero: ', num)
  else
    writeln('Resultado: ', num, '/', den);
end.
