program TabelaBrasileirao;
const
  TOTAL = 6;
type
  TClube = record
    nome: string[20];
    vitorias, empates, pontos: integer;
  end;
var
  tabela: array[1..TOTAL] of TClube;
  i, j: integer;
  trocou: boolean;

procedure Troca(var x, y: TClube);
var
  aux: TClube;
begin
  aux := x;
  x := y;
  y := aux;
end;

begin
  for i := 1 to TOTAL do
    with tabela[i] do
    begin
      readln(nome);
      readln(vitorias, empates);
      pontos := 3 * vitorias + empates;
    end;
  { ordena do maior para o menor }
  i := TOTAL;
  trocou := true;
  while trocou and (i > 1) do
  begin
    trocou := false;
    for j := 1 to i - 1 do
      if tabela[j].pontos < tabela[j + 1].pontos then
      begin
        Troca(tabela[j], tabela[j + 1]);
        trocou := true;
      end;
    dec(i);
  end;
  for i := 1 to TOTAL do
    writeln(i:2, ' ', tabela[i].nome, tabela[i].pontos:4);
  writeln('Campeao: ', tabela[1].nome);
  writeln('Rebaixado: ', tabela[TOTAL].nome);
end.
