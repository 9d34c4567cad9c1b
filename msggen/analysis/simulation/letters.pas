program Letters;

var
  sentence: string;
  seen: array['a'..'z'] of Integer;
  letter: Char;
  position: Integer;

function IsLetter(c: Char): Boolean;
begin
  IsLetter := (c >= 'a') and (c <= 'z')
end;

function Bar(width: Integer): string;
begin
  Bar := StringOfChar('*', width)
end;

begin
  for letter := 'a' to 'z' do
    seen[letter] := 0;
  ReadLn(sentence);
  sentence := LowerCase(sentence);  // capitals count too
  position := 1;
  while position <= Length(sentence) do
  begin
    if IsLetter(sentence[position]) then
      Inc(seen[sentence[position]]);
    position := position + 1
  end;
  for letter := 'a' to 'z' do
    if seen[letter] > 0 then
      WriteLn(letter, seen[letter]:4, ' ', Bar(seen[letter]))
end.
