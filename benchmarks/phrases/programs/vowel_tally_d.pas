program VowelTally;
var
  phrase: string;
  k, cnt, spaces: integer;

function IsVowel(c: char): boolean;
begin
  IsVowel := upcase(c) in ['A', 'E', 'I', 'O', 'U'];
end;

begin
  writeln('Type a phrase);
  readln(phrase);
  cnt := 0;
  spaces := 0;
  for k := 1 to length(phrase) do
    if IsVowel(phrase[k]) then
      cnt := cnt + 1
    else if phrase[k] = ' ' then
      spaces := spaces + 1;
  writeln('Vowels: ', cnt);
  writeln('Words: ', spaces + 1);
end
