program Initials;
var
  fullName, short: string;
  gap, vowels, i: integer;
begin
  write('Your full name: ');
  readln(fullName);
  short := '';
  vowels := 0;
  for i := 1 to length(fullName) do
    if upcase(fullName[i]) in ['A', 'E', 'I', 'O', 'U'] then
      vowels := vowels + 1;
  // cut off one word at a time
  repeat
    short := short + fullName[1] + '.';
    gap := pos(' ', fullName);
    if gap > 0 then
      delete(fullName, 1, gap);
  until gap = 0;
  writeln('You''re ', short, ' with ', vowels, ' vowels');
  writeln('Family name: ', copy(fullName, 1, 20));
end.
