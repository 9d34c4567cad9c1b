program PoltronasOnibus;
const
  FILEIRAS = 10;
  COLUNAS = 4;
var
  ocupada: array[1..FILEIRAS, 1..COLUNAS] of boolean;
  f, c, vendidas: integer;
  resp: char;

procedure MostraMapa;
var
  lin, col: integer;
begin
  for lin := 1 to FILEIRAS do
  begin
    for col := 1 to COLUNAS do
      if ocupada[lin, col] then
        write('[X]')
      else
        write('[ ]');
    writeln;
  end;
end;

function Existe(lin, col: integer): boolean;
begin
  Existe := (lin >= 1) and (lin <= FILEIRAS) and (col in [1..COLUNAS]);
end;

begin
  for f := 1 to FILEIRAS do
    for c := 1 to COLUNAS do
      ocupada[f, c] := false;
  vendidas := 0;
  repeat
    MostraMapa;
    write('Fileira e coluna: ');
    readln(f, c);
    if not Existe(f, c) then
      writeln('Essa poltrona nao existe')
    else if ocupada[f, c] then
      writeln('Ja foi vendida')
    else
    begin
      ocupada[f, c] := true;
      inc(vendidas);
    end;
    write('Continuar (s/n)? ');
    readln(resp);
  until (resp = 'n') or (vendidas = FILEIRAS * COLUNAS);
  writeln(vendidas, ' passagens vendidas');
end.
