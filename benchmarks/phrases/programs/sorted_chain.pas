program SortedChain;
type
  PNode = ^TNode;
  TNode = record
    value: integer;
    next: PNode;
  end;
var
  head: PNode;
  number: integer;

{ Keeps the list in ascending order }
procedure InsertSorted(var list: PNode; item: integer);
var
  fresh, current: PNode;
begin
  new(fresh);
  fresh^.value := item;
  if (list = nil) or (item < list^.value) then
  begin
    fresh^.next := list;
    list := fresh;
  end
  else
  begin
    current := list;
    while (current^.next <> nil) and (current^.next^.value < item) do
      current := current^.next;
    fresh^.next := current^.next;
    current^.next := fresh;
  end;
end;

function CountNodes(list: PNode): integer;
begin
  if list = nil then
    CountNodes := 0
  else
    CountNodes := 1 + CountNodes(list^.next);
end;

procedure PrintAll(list: PNode);
begin
  while list <> nil do
  begin
    write(list^.value, ' -> ');
    list := list^.next;
  end;
  writeln('end of list');
end;

begin
  head := nil;
  writeln('Enter numbers, 0 to stop');
  readln(number);
  while number <> 0 do  { zero is not stored }
  begin
    InsertSorted(head, number);
    readln(number);
  end;
  PrintAll(head);
  writeln('Length: ', CountNodes(head));
end.
