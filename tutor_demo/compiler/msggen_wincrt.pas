{ What the unit wincrt has beyond crt, for systems on which Free Pascal has no wincrt. }
unit msggen_wincrt;

interface

procedure InitWinCrt;
procedure DoneWinCrt;
procedure CursorTo(Column, Row: integer);

implementation

uses crt;

procedure InitWinCrt;
begin
end;

procedure DoneWinCrt;
begin
end;

procedure CursorTo(Column, Row: integer);
begin
  GotoXY(Column + 1, Row + 1)
end;

end.
