program PolinomioEnlazado;
(* Practica 6: polinomios como listas enlazadas.
   Los terminos se guardan de mayor a menor grado. *)
type
  Lista = ^Termino;
  Termino = record
    coef: real;
    grado: integer;
    sig: Lista
  end;
var
  poli, deriv: Lista;

procedure Insertar(var cabeza: Lista; c: real; g: integer);
var nuevo, actual, anterior: Lista;
begin
  anterior := nil;
  actual := cabeza;
  while (actual <> nil) and (actual^.grado > g) do
  begin
    anterior := actual;
    actual := actual^.sig
  end;
  new(nuevo);
  nuevo^.coef := c;
  nuevo^.grado := g;
  nuevo^.sig := actual;
  if anterior = nil then
    cabeza := nuevo
  else
    anterior^.sig := nuevo
end;

function Evaluar(p: Lista; x: real): real;
var suma, potencia: real;
    k: integer;
begin
  suma := 0.0;
  while p <> nil do
  begin
    potencia := 1.0;
    for k := 1 to p^.grado do
      potencia := potencia * x;
    suma := suma + p^.coef * potencia;
    p := p^.sig
  end;
  Evaluar := suma
end;

procedure Derivar(p: Lista; var salida: Lista);
begin
  salida := nil;
  while p <> nil do
  begin
    if p^.grado > 0 then  { las constantes desaparecen }
      Insertar(salida, p^.coef * p^.grado, p^.grado - 1);
    p := p^.sig
  end
end;

begin
  poli := nil;
  Insertar(poli, 3.0, 2);
  Insertar(poli, -5.0, 0);
  Insertar(poli, 1.5, 4);
  Derivar(poli, deriv);
  writeln('Valor: ', Evaluar(poli, 2.0):8:2);
  writeln('Pendiente: ', Evaluar(deriv, 2.0):8:2)
end.
