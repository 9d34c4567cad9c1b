program Words;
{$IFDEF FPC}{$MODE DELPHI}{$ENDIF}
{$APPTYPE CONSOLE}
uses SysUtils;

type
  TCount = record
    Word: string;
    Times: Integer;
  end;
  TCounts = array of TCount;

function Find(const Counts: TCounts; const Wanted: string; out Where: Integer): Boolean;
var
  I: Integer;
begin
  Result := False;
  for I := Low(Counts) to High(Counts) do
    if SameText(Counts[I].Word, Wanted) then
    begin
      Where := I;
      Exit(True);
    end;
end;

var
  Counts: TCounts;
  Source: TextFile;
  Line: string;
  At: Integer;
begin
  AssignFile(Source, ParamStr(1));
  Reset(Source);
  try
    while not Eof(Source) do
    begin
      ReadLn(Source, Line);
      if Line = '' then
        Continue;
      if Find(Counts, Line, At) then
        Inc(Counts[At].Times)
      else
      begin
        SetLength(Counts, Length(Counts) + 1);
        Counts[High(Counts)].Word := UpperCase(Line);
      end;
    end;
  finally
    CloseFile(Source);
  end;
  WriteLn(Length(Counts).ToString + ' different lines');
end.
