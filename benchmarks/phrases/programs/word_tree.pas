program WordTree;

type
  PNode = ^TNode;
  TNode = record
    Token: string[40];
    Hits: Integer;
    Left, Right: PNode;
  end;

var
  Root: PNode;
  S: string;

procedure Store(var Node: PNode; const W: string);
begin
  if Node = nil then
  begin
    New(Node);
    Node^.Token := W;
    Node^.Hits := 1;
    Node^.Left := nil;
    Node^.Right := nil;
  end
  else if W < Node^.Token then
    Store(Node^.Left, W)
  else if W > Node^.Token then
    Store(Node^.Right, W)
  else
    Node^.Hits := Node^.Hits + 1;
end;

function Depth(Node: PNode): Integer;
var
  L, R: Integer;
begin
  if Node = nil then
    Exit(0);
  L := Depth(Node^.Left);
  R := Depth(Node^.Right);
  if L > R then Depth := L + 1 else Depth := R + 1;
end;

{ Prints in alphabetical order and frees each node }
procedure Drain(Node: PNode);
begin
  if Node <> nil then
  begin
    Drain(Node^.Left);
    WriteLn(Node^.Token:20, Node^.Hits:6);
    Drain(Node^.Right);
    Dispose(Node);
  end;
end;

begin
  Root := nil;
  repeat
    ReadLn(S);
    if Length(S) > 0 then
      Store(Root, LowerCase(S));
  until Eof;
  WriteLn('depth = ', Depth(Root));
  Drain(Root);
end.
