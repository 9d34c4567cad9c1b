program Matrices;
const
  Size = 3;
type
  TMatrix = array[1..Size, 1..Size] of real;
const
  Identity: TMatrix = ((1, 0, 0), (0, 1, 0), (0, 0, 1));
var
  left, product: TMatrix;
  row, col: integer;

procedure Multiply(a, b: TMatrix; var c: TMatrix);
var
  i, j, k: integer;
begin
  for i := 1 to Size do
    for j := 1 to Size do
    begin
      c[i, j] := 0;
      for k := 1 to Size do
        c[i, j] := c[i, j] + a[i, k] * b[k][j];
    end;
end;

begin
  for row := 1 to Size do
  begin
    for col := 1 to Size do
    begin
      read(left[row, col]);
    end;
    readln;
  end;
  Multiply(left, Identity, product);
  for row := 1 to Size do
  begin
    for col := 1 to Size do
      write(product[row, col]:8:2);
    writeln;
  end;
end.
