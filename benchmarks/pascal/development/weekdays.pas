program Weekdays;
label 99;
type
  Day = (Mon, Tue, Wed, Thu, Fri, Sat, Sun);
  Days = set of Day;
const
  Names: array[Day] of string[3] = ('Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun');
var
  busy, free: Days;
  today: Day;
  choice: 0..7;
begin
  busy := [Mon..Wed];
  readln(choice);
  if choice = 0 then goto 99;
  include(busy, Day(choice - 1));
  free := [Mon..Sun] - busy;
  for today := Mon to Sun do
    if today in free then
      writeln(Names[today], ' is free')
    else
      case today of
        Sat, Sun: writeln('Weekend work');
        Mon:
          begin
            writeln('Start of the week');
            writeln(ord(succ(today)));
          end
      end;
99:
  writeln('Done')
end.
