program Grades;
var
  score, sum, students, k: integer;
  average: real;
begin
  sum := 0; students := 0;
  write('How many students? ');
  readln(students);
  for k := 1 to students do
  begin
    readln(score)
    sum := sum + scroe;
    if score >= 40 then
      writeln('Pass')
    else
      writeln('Fail');
  end;
  average := sum / students;
  writeln('Average: ', average:0:1, ' points');
  if average < 50 then writeln('Try harder')
end.
