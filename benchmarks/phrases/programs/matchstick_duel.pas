program Matchsticks;
var
  pile, take: integer;
  myTurn: boolean;

procedure Draw(count: integer);
var k: integer;
begin
  for k := 1 to count do
    write('|');
  writeln;
end;

function BestMove(left: integer): integer;
var r: integer;
begin
  r := (left - 1) mod 4;
  if r = 0 then
    r := random(3) + 1;  { no good move }
  if r > left then r := left;
  BestMove := r;
end;

begin
  randomize;
  pile := 21;
  myTurn := false;
  while pile > 0 do
  begin
    Draw(pile);
    if myTurn then
    begin
      take := BestMove(pile);
      writeln('I take ', take);
    end
    else
      repeat
        write('Take 1, 2 or 3: ');
        readln(take);
      until (take >= 1) and (take <= 3) and (take <= pile);
    pile := pile - take;
    myTurn := not myTurn;
  end;
  if myTurn then
    writeln('I win!')
  else
    writeln('You win!');
end.
