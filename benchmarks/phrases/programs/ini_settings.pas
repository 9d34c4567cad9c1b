program IniSettings;
{ Reads key=value pairs from a file and looks one of them up. }
uses SysUtils;

const
  MaxEntries = 200;
  CommentChar = ';';

type
  TEntry = record
    Section, Key, Value: string;
  end;

var
  Entries: array[1..MaxEntries] of TEntry;
  Count: Integer;

procedure AddEntry(const Section, Line: string);
var
  P: Integer;
begin
  P := Pos('=', Line);
  if (P = 0) or (Count >= MaxEntries) then
    Exit;
  Inc(Count);
  Entries[Count].Section := Section;
  Entries[Count].Key := LowerCase(Trim(Copy(Line, 1, P - 1)));
  Entries[Count].Value := Trim(Copy(Line, P + 1, Length(Line)));
end;

procedure LoadFile(const FileName: string);
var
  F: TextFile;
  Line, Current: string;
begin
  Current := 'global';
  Assign(F, FileName);
  Reset(F);
  while not Eof(F) do
  begin
    ReadLn(F, Line);
    Line := Trim(Line);
    if (Line = '') or (Line[1] = CommentChar) then
      Continue;
    if Line[1] = '[' then
      Current := Copy(Line, 2, Length(Line) - 2)
    else
      AddEntry(Current, Line);
  end;
  Close(F);
end;

function Lookup(const Section, Key, Fallback: string): string;
var
  I: Integer;
begin
  Lookup := Fallback;
  for I := 1 to Count do
    if (Entries[I].Section = Section) and (Entries[I].Key = Key) then
      Lookup := Entries[I].Value;
end;

begin
  Count := 0;
  LoadFile(ParamStr(1));
  WriteLn('Port: ', Lookup('server', 'port', '8080'));
end.
