program RecorridoAnchura;
{ Distancias en un grafo no dirigido, con listas de adyacencia }
const
  MAXV = 50;
type
  PArista = ^Arista;
  Arista = record
    destino: integer;
    otra: PArista;
  end;
var
  vecinos: array[1..MAXV] of PArista;
  dist, cola: array[1..MAXV] of integer;
  n, m, i, a, b: integer;

procedure Unir(desde, hasta: integer);
var e: PArista;
begin
  new(e);
  e^.destino := hasta;
  e^.otra := vecinos[desde];
  vecinos[desde] := e;
end;

procedure Explorar(origen: integer);
var
  frente, fin, v: integer;
  e: PArista;
begin
  for v := 1 to n do dist[v] := -1;
  dist[origen] := 0;
  cola[1] := origen;
  frente := 1; fin := 1;
  while frente <= fin do
  begin
    v := cola[frente];
    inc(frente);
    e := vecinos[v];
    while e <> nil do
    begin
      if dist[e^.destino] = -1 then
      begin
        dist[e^.destino] := dist[v] + 1;
        inc(fin);
        cola[fin] := e^.destino;
      end;
      e := e^.otra;
    end;
  end;
end;

begin
  readln(n, m);
  for i := 1 to n do vecinos[i] := nil;
  for i := 1 to m do
  begin
    readln(a, b);
    Unir(a, b);
    Unir(b, a);  // ida y vuelta
  end;
  Explorar(1);
  for i := 1 to n do
    if dist[i] < 0 then writeln(i, ': inalcanzable')
    else writeln(i, ': ', dist[i], ' pasos');
end.
