program CarpetQuote;
const
  Rate = 12.5;
  Fitting = 40;
var
  width, depth, cost: real;

function Area(w, h: real): real;
begin
  Area := w * h;
end;

procedure ShowQuote(amount: real);
begin
  writeln('----------');
  writeln('Your quote is ', amount:0:2);
end;

begin
  write('Width and depth: ');
  readln(width, depth);
  cost := Area(width depth) * Rate;
  if cost < 200
    cost := cost + Fitting;
  ShowQuote(cost);
end.
