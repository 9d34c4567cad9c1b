program BoletimDaTurma;
{ Le as notas dos alunos e mostra quem passou }
const
  MAX = 40;
  MEDIA_MINIMA = 7.0;
var
  nomes: array[1..MAX] of string;
  medias: array[1..MAX] of real;
  n, i, aprovados: integer;
  nota1, nota2, soma: real;

function CalculaMedia(a, b: real): real;
begin
  CalculaMedia := (a + 2 * b) / 3;
end;

begin
  write('Quantos alunos? ');
  readln(n);
  soma := 0;
  aprovados := 0;
  for i := 1 to n do
  begin
    write('Nome: ');
    readln(nomes[i]);
    write('Notas: ');
    readln(nota1, nota2);
    medias[i] := CalculaMedia(nota1, nota2);
    soma := soma + medias[i];
  end;
  for i := 1 to n do
    if medias[i] >= MEDIA_MINIMA then
    begin
      writeln(nomes[i], ' aprovado');
      aprovados := aprovados + 1;
    end
    else if medias[i] >= 4 then
      writeln(nomes[i], ' em recuperacao')
    else
      writeln(nomes[i], ' reprovado');
  writeln('Media da turma: ', soma / n:0:2);
  writeln('Aprovados: ', aprovados);
end.
