Program Tomorrow;
Var
  day, month, year : Integer;

Function IsLeap(y : Integer) : Boolean;
Begin
  IsLeap := (y mod 4 = 0) and (y mod 100 <> 0) or (y mod 400 = 0);
End;

Function DaysIn(m, y : Integer) : Integer;
Begin
  If m = 2 Then
  Begin
    If IsLeap(y) Then DaysIn := 29
    Else DaysIn := 28;
  End
  Else If m in [4, 6, 9, 11] Then
    DaysIn := 30
  Else
    DaysIn := 31;
End;

Begin
  WriteLn('Enter day, month and year');
  ReadLn(day, month, year);
  If (month < 1) or (month > 12) Then
  Begin
    WriteLn('No such month');
    Halt;
  End;
  day := day + 1;
  If day > DaysIn(month, year) Then
  Begin
    day := 1;
    month := month + 1;
  End;
  (* new year's eve *)
  If month > 12 Then
  Begin
    month := 1;
    year := year + 1;
  End;
  WriteLn('Tomorrow is ', day, '.', month, '.', year);
End.
