program LinkedList;
type
  PNode = ^TNode;
  TNode = record
    value: integer;
    next: PNode;
  end;
var
  head: PNode;
  number: integer;

procedure Push(var list: PNode; item: integer);
var
  node: PNode;
begin
  new(node);
  node^.value := item;
  node^.next := list;
  list := node;
end;

function Total(list: PNode): longint;
begin
  if list = nil then
    Total := 0
  else
    Total := list^.value + Total(list^.next);
end;

procedure Clear(var list: PNode);
var
  old: PNode;
begin
  while list <> nil do
  begin
    old := list;
    list := list^.next;
    dispose(old);
  end;
end;

begin
  head := nil;
  readln(number);
  while number <> 0 do
  begin
    Push(head, number);
    readln(number);
  end;
  writeln('Total: ', Total(head));
  Clear(head);
end.
