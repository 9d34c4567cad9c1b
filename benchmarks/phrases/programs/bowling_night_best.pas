program BowlingNight;
const Games = 6;
var
  score: array[1..Games] of integer;
  g, total, best, bestGame: integer;
  mean: real;
begin
  total := 0; best := -1; bestGame := 0;
  for g := 1 to Games do
  begin
    repeat
      write('Game ', g, ': '); readln(score[g]);
    until (score[g] >= 0) and (score[g] <= 300);
    total := total + score[g];
    if score[g] > best then
    begin
      best := score[g]; bestGame := g;
    end;
  end;
  mean := total / Games;
  writeln('Average: ', mean:6:1);
  writeln('Best was game ', bestGame, ' with ', best);
  if mean >= 150 then
    writeln('League standard')
  else
    writeln('Keep practising');
end.
