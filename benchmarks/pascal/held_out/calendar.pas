program Calendar;
type
  Month = (Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec);
const
  Lengths: array[Month] of byte = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31);
var
  year, total: integer;
  current: Month;

function IsLeap(y: integer): boolean;
begin
  IsLeap := (y mod 4 = 0) and ((y mod 100 <> 0) or (y mod 400 = 0));
end;

function DaysIn(m: Month; y: integer): integer;
begin
  if (m = Feb) and IsLeap(y) then
    DaysIn := 29
  else
    DaysIn := Lengths[m];
end;

begin
  write('Year: ');
  readln(year);
  total := 0;
  for current := Jan to Dec do
  begin
    total := total + DaysIn(current, year);
    writeln(current, ': ', total);
  end;
  writeln('Weeks: ', total div 7);
end.
