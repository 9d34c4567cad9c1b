program BurbujaNotas;
const
  MAXIMO = 30;
type
  TNotas = array[1..MAXIMO] of integer;
var
  notas: TNotas;
  cantidad, k: integer;

procedure Intercambiar(var a, b: integer);
var
  aux: integer;
begin
  aux := a;
  a := b;
  b := aux;
end;

{ Ordena las notas de menor a mayor }
procedure Ordenar(var v: TNotas; n: integer);
var
  i: integer;
  huboCambio: boolean;
begin
  repeat
    huboCambio := false;
    for i := 1 to n - 1 do
      if v[i] > v[i + 1] then
      begin
        Intercambiar(v[i], v[i + 1]);
        huboCambio := true;
      end;
    n := n - 1;
  until not huboCambio;
end;

begin
  write('Cuantas notas hay? ');
  readln(cantidad);
  for k := 1 to cantidad do
  begin
    write('Nota ', k, ': ');
    readln(notas[k]);
  end;
  Ordenar(notas, cantidad);
  writeln('Notas ordenadas:');
  for k := 1 to cantidad do
    write(notas[k]:4);
  writeln;
  writeln('La mejor nota es ', notas[cantidad]);
end.
