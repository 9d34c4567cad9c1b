program Grades;
{ Reads marks and prints a report }
const
  MaxPupils = 30;
  PassMark = 50;
var
  marks: array[1..MaxPupils] of integer;
  i, count, total, best: integer;
  average: real;
  grade: char;
begin
  write('How many pupils? ');
  readln(count);
  total := 0;
  best := 0;
  for i := 1 to count do
  begin
    write('Mark ', i, ': ');
    readln(marks[i]);
    total := total + marks[i];
    if marks[i] > best then
      best := marks[i];
  end;
  average := total / count;
  case best div 10 of
    9, 10: grade := 'A';
    7..8: grade := 'B';
    5, 6: grade := 'C';
  else
    grade := 'F';
  end;
  if (average >= PassMark) and (best < 100) then
    writeln('The class passed with ', average:0:1)
  else
    writeln('The class failed');
  writeln('Best grade: ', grade);
end.
