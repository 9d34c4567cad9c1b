program SafeInput;
{$mode objfpc}{$H+}
uses
  SysUtils;

function AskNumber(const prompt: string; lowest: integer = 0): integer;
var
  line: string;
begin
  repeat
    write(prompt);
    readln(line);
    try
      Result := StrToInt(Trim(line));
    except
      on E: EConvertError do
      begin
        writeln('Not a number: ', E.Message);
        Result := lowest - 1;
      end;
    end;
  until Result >= lowest;
end;

var
  values: array of integer;
  index, item, sum: integer;
begin
  SetLength(values, AskNumber('How many? ', 1));
  for index := 0 to High(values) do
    values[index] := AskNumber('Value ' + IntToStr(index + 1) + ': ');
  sum := 0;
  for item in values do
    sum += item;
  writeln(Format('Sum %d, mean %.2f', [sum, sum / Length(values)]));
end.
