program Marks;
const
  Pupils = 6;
  PassMark = 50;
var
  score: array[1..Pupils] of integer;
  i, total, best, passed: integer;

function Grade(mark: integer): char;
begin
  if mark >= 80 then Grade := 'A'
  else if mark >= PassMark then Grade := 'B'
  else Grade := 'C'
end;

begin
  total := 0; best := 0; passed := 0;
  for i := 1 to Pupils do
  begin
    score[i] := (i * 37 + 11) mod 100;
    total := total + score[i];
    if score[i] > best then best := score[i];
    if score[i] >= PassMark then passed := passed + 1;
    writeln('Pupil ', i, ': ', score[i]:3, ' ', Grade(score[i]))
  end;
  writeln('Best: ', best, ', passed: ', passed);
  writeln('Average: ', total / Pupils:0:1)
end.
