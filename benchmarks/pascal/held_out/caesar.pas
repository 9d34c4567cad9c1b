{$mode objfpc}{$H+}
program Caesar;

function Rotate(letter: char; key: integer): char;
begin
  case letter of
    'a'..'z': result := chr((ord(letter) - ord('a') + key) mod 26 + ord('a'));
    'A'..'Z': result := chr((ord(letter) - ord('A') + key) mod 26 + ord('A'));
    otherwise result := letter;
  end;
end;

function Encode(const message: string; key: integer): string;
var
  letter: char;
begin
  result := '';
  for letter in message do
    result += Rotate(letter, key);
end;

var
  plain: string;
  shift: integer = 3;
begin
  readln(plain);
  writeln(Encode(plain, shift));
  writeln(Encode(Encode(plain, shift), 26 - shift) = plain);
end.
