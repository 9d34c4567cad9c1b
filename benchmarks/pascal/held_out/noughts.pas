program Noughts;
uses crt;
type
  Board = array[1..3, 1..3] of char;
var
  grid: Board;
  player: char;
  row, column, turns: integer;

procedure Draw(const b: Board);
var
  r, c: integer;
begin
  clrscr;
  for r := 1 to 3 do
    begin
      for c := 1 to 3 do
        write(' ', b[r, c]);
      writeln;
    end;
end;

function HasWon(const b: Board; who: char): boolean;
var
  k: integer;
begin
  HasWon := false;
  for k := 1 to 3 do
    begin
      if (b[k, 1] = who) and (b[k, 2] = who) and (b[k, 3] = who) then
        HasWon := true;
      if (b[1, k] = who) and (b[2, k] = who) and
         (b[3, k] = who) then
        HasWon := true;
    end;
end;

begin
  fillchar(grid, sizeof(grid), '.');
  player := 'O';
  turns := 0;
  repeat
    if player = 'X' then player := 'O' else player := 'X';
    Draw(grid);
    readln(row, column);
    while grid[row, column] <> '.' do
      begin
        writeln('Taken');
        readln(row, column);
      end;
    grid[row, column] := player;
    turns := turns + 1;
  until HasWon(grid, player) or (turns = 9);
end.
