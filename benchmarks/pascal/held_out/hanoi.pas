Program Towers;
Var
  Discs, Moves: Integer;

Procedure Shift(Count: Integer; Source, Target, Spare: Char);
Begin
  If Count > 0 Then
  Begin
    Shift(Count - 1, Source, Spare, Target);
    WriteLn('Disc ', Count, ': ', Source, ' -> ', Target);
    Inc(Moves);
    Shift(Count - 1, Spare, Target, Source);
  End;
End;

Function Expected(Count: Integer): LongInt;
Var
  Step: Integer;
  Value: LongInt;
Begin
  Value := 1;
  For Step := 1 To Count Do
    Value := Value * 2;
  Expected := Value - 1;
End;

Begin
  Moves := 0;
  Repeat
    Write('Discs (1-10)? ');
    ReadLn(Discs);
  Until Discs In [1..10];
  Shift(Discs, 'A', 'C', 'B');
  WriteLn(Moves, ' of ', Expected(Discs));
End.
