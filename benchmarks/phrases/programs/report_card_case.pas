program ReportCard;
var
  name: string;
  mark: integer
  grade: char;
begin
  write('Name: ');
  readln(name);
  write('Mark: ');
  readln(mark);
  case mark div 10 of
    9, 10: grade := 'A';
    7, 8: grade := 'B';
    5, 6: grade := 'C';
  else
    grade := 'F';
  end;
  writeln(name, ' gets ', grade);
  if (mark >= 50) and (mark <= 100) then
    writeln('Passed')
  else
    writline('Try again');
end.
