program Marks;
{ Reads the marks of a class, sorts them and prints a summary. }

const
  MaxPupils = 40;

type
  TMarks = array[1..MaxPupils] of Integer;

var
  marks: TMarks;
  count, total, i: Integer;

procedure Swap(var a, b: Integer);
var
  kept: Integer;
begin
  kept := a;
  a := b;
  b := kept
end;

procedure Sort(var list: TMarks; size: Integer);
var
  i, j: Integer;
begin
  for i := 1 to size - 1 do
    for j := 1 to size - i do
      if list[j] > list[j + 1] then
        Swap(list[j], list[j + 1])
end;

begin
  Write('How many pupils? ');
  ReadLn(count);
  total := 0;
  for i := 1 to count do
  begin
    Write('Mark ', i, ': ');
    ReadLn(marks[i]);
    total := total + marks[i]
  end;
  Sort(marks, count);
  WriteLn('Lowest: ', marks[1], ', highest: ', marks[count]);
  WriteLn('Mean: ', total / count:0:1)
end.
