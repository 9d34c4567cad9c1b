{ Where a program is, with no debug information: marks.py makes each statement call Reached.

  It writes one line for each routine that is under way, the innermost first:

    statement OFFSET    where the statement that it is running starts in the program's text }
unit msggen_marks;

{$mode objfpc}{$I-}{$Q-}{$R-}{$S-}

interface

const
  MostPlaces = 128;

type
  TTrace = record
    Count: integer;
    Offsets: array[1..MostPlaces] of longint
  end;

{ It gives true, so that it can stand in the condition of a loop. }
function Reached(Offset: longint): boolean;
procedure Capture(out Trace: TTrace; Frame: Pointer);
procedure WriteTrace(var Report: text; const Trace: TTrace; Instruction: CodePointer);

implementation

const
  MostCalls = 1000 * 1000;

type
  TCall = record
    Frame: Pointer;
    Return: CodePointer;
    Offset: longint
  end;

var
  Calls: array[1..MostCalls] of TCall;
  Depth: integer;

{ A routine does not say when it ends. But its frame then lies beyond that of the routine that is
  running, or has been written over. }
function HasEnded(const Call: TCall; Running: Pointer): boolean;
begin
  Result := (Call.Frame < Running) or (get_caller_addr(Call.Frame) <> Call.Return)
end;

function Reached(Offset: longint): boolean;
var
  Frame: Pointer;
begin
  Frame := get_caller_frame(get_frame);
  while (Depth > 0) and HasEnded(Calls[Depth], Frame) do
    Dec(Depth);
  if (Depth = 0) or (Calls[Depth].Frame <> Frame) and (Depth < MostCalls) then
  begin
    Calls[Depth + 1].Frame := Frame;
    Calls[Depth + 1].Return := get_caller_addr(Frame);
    Calls[Depth + 1].Offset := Offset;
    Inc(Depth)  { last, since a sample may be taken at any moment }
  end;
  Calls[Depth].Offset := Offset;
  Result := true
end;

procedure Capture(out Trace: TTrace; Frame: Pointer);
var
  Running: integer;
begin
  if (Frame < get_frame) or (Frame > StackTop) then  { a library routine keeps no frame }
    Frame := get_frame;
  Running := 0;
  while (Running < Depth) and not HasEnded(Calls[Running + 1], Frame) do
    Inc(Running);
  Trace.Count := 0;
  while (Trace.Count < Running) and (Trace.Count < MostPlaces) do
  begin
    Trace.Offsets[Trace.Count + 1] := Calls[Running - Trace.Count].Offset;
    Inc(Trace.Count)
  end
end;

procedure WriteTrace(var Report: text; const Trace: TTrace; Instruction: CodePointer);
var
  Position: integer;
begin
  for Position := 1 to Trace.Count do
    writeln(Report, 'statement ', Trace.Offsets[Position])
end;

end.
