program LockerDesk;
const
  MaxLockers = 20;
  Fee = 3;
type
  TLocker = record
    owner: string;
    taken: boolean;
  end;
var
  lockers: array[1..MaxLockers] of TLocker;
  takings, n: integer;
  choice: char;

function FirstFree: integer;
var k: integer;
begin
  k := 1;
  while (k <= MaxLockers) and lockers[k].taken do
    k := k + 1;
  if k > MaxLockers then FirstFree := 0 else FirstFree := k;
end;

procedure Rent(var money: integer);
var slot: integer;
begin
  slot := FirstFree;
  if slot = 0 then
    writeln('Sorry, all full')
  else
  begin
    write('Name: '); readln(lockers[slot].owner);
    lockers[slot].taken := true;
    money := money + Fee;
    writeln('You have locker ', slot);
  end;
end;

procedure GiveBack(slot: integer);
begin
  if (slot < 1) or (slot > MaxLockers) then exit;
  lockers[slot].taken := false; lockers[slot].owner := '';
end;

begin
  takings := 0;
  for n := 1 to MaxLockers do lockers[n].taken := false;
  repeat
    write('(r)ent, (b)ack, (q)uit: '); readln(choice);
    case choice of
      'r': Rent(takings);
      'b': begin readln(n); GiveBack(n); end;
      'q': writeln('Closing');
    else
      writeln('Unknown option');
    end;
  until choice = 'q';
  writeln('Takings: ', takings);
end.
