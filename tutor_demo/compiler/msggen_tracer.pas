{ Keeps the first and the last steps of a run, for the probes that tracing/probes.py adds.

  At the end it writes these lines to a file beside the executable, for tracing/reading.py:

    [steps in all, [how often each probe was passed, ...]]
    [probe, "text that it printed"], ...
    [number, probe, call, calling call, depth, "printed"]      one line for each step that is kept,
                                                               and on it, each after a tab,
    [variable, call, value]                                    all the variables in sight

  The program sees the names of the interface, so each starts with "msggen". }
unit msggen_tracer;

{$mode objfpc}{$I-}{$Q-}{$R-}{$S-}{$inline on}{$optimization regvar}{$optimization peephole}

interface

type
  msggen_event = (msggen_enter, msggen_watch, msggen_leave, msggen_step, msggen_flush);

var
  msggen_counts: array[0..256 * 1024] of int64;
  msggen_steps: int64;
  msggen_probe: longint;
  { A step is kept only if its probe has not been passed more often than this. }
  msggen_most_passes: int64 = High(int64);

{ On entering, Count is how deeply the routine is nested. For the rest, see PutVariable. }
procedure msggen_note(Event: msggen_event; Number: longint; Count: SizeInt = -1;
  Address: Pointer = nil; Info: Pointer = nil; Size: SizeInt = 0);
{ These two give true, so that they can stand in a condition. }
function msggen_at(Probe: longint): boolean; inline;
function msggen_done(Probe: longint): boolean; inline;
{ Like msggen_done. What was printed is noted even if the step is not kept. }
procedure msggen_wrote(Probe: longint); inline;
{ "@" before a function's name would not give its result. }
function msggen_address(const Variable): Pointer; inline;

{ For msggen_watcher. }
function msggen_running(Outwards: longint): longint;
procedure msggen_keep_every_step;
procedure msggen_note_unfinished;
procedure msggen_write_steps(WithUnfinished: boolean);

implementation

uses msggen_values;

const
  FirstSteps = 1001;  { with the start of the program }
  LastSteps = 1000;
  { After so many bytes of steps, statements that run often are only counted, which is far faster. }
  MostWork = 12 * 1000 * 1000;
  FewPasses = 100;
  MostCalls = 1000 * 1000;
  MostVariables = 2 * MostCalls;
  MostPrinted = 1000;

type
  TCall = record
    Frame: Pointer;
    Number: int64;
    CallersProbe, Level, Outer, FirstVariable: longint
  end;
  TVariable = record
    Address, Info: Pointer;
    Count, Size: SizeInt;
    Number: longint
  end;
  TTextFunc = procedure(var Target: TextRec);

var
  Calls: array[0..MostCalls] of TCall;
  Variables: array[0..MostVariables] of TVariable;
  Depth, VariableCount, Taken: longint;
  CallCount, Kept, TailStart, LastKept, Work: int64;
  { The last steps go round, and the place after the newest may be half written. }
  Steps: array[0..FirstSteps + LastSteps] of TJson;
  Unfinished, Printed, Pieces: TJson;
  ProgramsFrame: Pointer;
  NextInOut, NextFlush: TTextFunc;

function msggen_at(Probe: longint): boolean;
begin
  Inc(msggen_counts[Probe]);
  msggen_probe := Probe;
  Result := true
end;

function msggen_done(Probe: longint): boolean;
begin
  Inc(msggen_counts[Probe]);
  Inc(msggen_steps);
  if msggen_counts[Probe] <= msggen_most_passes then
    msggen_note(msggen_step, Probe);
  Result := true
end;

procedure msggen_wrote(Probe: longint);
begin
  Inc(msggen_counts[Probe]);
  Inc(msggen_steps);
  msggen_note(msggen_step, Probe)
end;

function msggen_address(const Variable): Pointer;
begin
  Result := @Variable
end;

procedure OnFullBuffer(var Target: TextRec); forward;

{ Notes what has been added to the buffer of the output, unless that now goes to a file. }
procedure TakeOutput;
var
  Count: longint;
begin
  Count := TextRec(Output).BufPos - Taken;
  if (Count <= 0) or (TextRec(Output).InOutFunc <> Pointer(@OnFullBuffer)) then
    exit;
  if Printed.Size < MostPrinted then
    PutEscaped(Printed, @TextRec(Output).BufPtr^[Taken], Count);
  if Pieces.Size < MostBytes - 2000 then
  begin
    Put(Pieces, '[');
    PutNumber(Pieces, msggen_probe);
    Put(Pieces, ',"');
    PutEscaped(Pieces, @TextRec(Output).BufPtr^[Taken], Count);
    Put(Pieces, '"],')
  end;
  Inc(Taken, Count)
end;

procedure OnFullBuffer(var Target: TextRec);
begin
  msggen_note(msggen_flush, 0);
  NextInOut(Target)
end;

procedure OnFlush(var Target: TextRec);
begin
  msggen_note(msggen_flush, 0);
  NextFlush(Target)
end;

procedure WatchOutput;
begin
  with TextRec(Output) do
  begin
    Pointer(NextInOut) := InOutFunc;
    InOutFunc := @OnFullBuffer;
    Pointer(NextFlush) := FlushFunc;
    if FlushFunc <> nil then
      FlushFunc := @OnFlush
  end
end;

procedure PutNumbers(var Json: TJson; const Numbers: array of int64);
var
  Number: int64;
begin
  for Number in Numbers do
  begin
    PutNumber(Json, Number);
    Put(Json, ',')
  end
end;

{ The variables of a call, after those of the routines in which its routine is declared. }
procedure PutVariables(var Json: TJson; Call: longint);
var
  Position, Stop, Before: longint;
begin
  if Call = 0 then
    exit;
  PutVariables(Json, Calls[Call].Outer);
  Stop := VariableCount;
  if Call < Depth then
    Stop := Calls[Call + 1].FirstVariable;
  for Position := Calls[Call].FirstVariable to Stop - 1 do
    with Variables[Position] do
    begin
      Before := Json.Size;
      Put(Json, #9'[');
      PutNumbers(Json, [Number, Calls[Call].Number]);
      PutVariable(Json, Address, Info, Count, Size);
      Put(Json, ']');
      Inc(Work, Json.Size - Before);
      if Json.Size = MostBytes then
        Json.Size := Before
    end
end;

procedure PutStep(var Json: TJson; Number: int64; Probe: longint);
begin
  Json.Size := 0;
  Put(Json, '[');
  PutNumbers(Json, [Number, Probe, Calls[Depth].Number, Calls[Depth - 1].Number, Depth - 1]);
  Put(Json, '"');
  Move(Printed.Bytes, Json.Bytes[Json.Size], Printed.Size);
  Inc(Json.Size, Printed.Size);
  Put(Json, '"]');
  Inc(Work, Json.Size);
  PutVariables(Json, Depth)
end;

function PlaceOf(Step: int64): longint;
begin
  if Step < FirstSteps then
    Result := Step
  else
    Result := FirstSteps + (Step - FirstSteps) mod (LastSteps + 1)
end;

procedure NoteStep(Probe: longint);
begin
  TakeOutput;
  if msggen_counts[Probe] <= msggen_most_passes then
  begin
    if msggen_steps > LastKept + 1 then
      TailStart := Kept;
    PutStep(Steps[PlaceOf(Kept)], msggen_steps - 1, Probe);
    Inc(Kept);
    LastKept := msggen_steps;
    if (Work > MostWork) and (Kept > FirstSteps) then
      msggen_most_passes := FewPasses
  end;
  Printed.Size := 0
end;

procedure Leave; inline;
begin
  msggen_probe := Calls[Depth].CallersProbe;
  VariableCount := Calls[Depth].FirstVariable;
  Dec(Depth)
end;

procedure Enter(Nesting: longint);
begin
  if Depth = 0 then
    WatchOutput;
  if TextRec(Output).BufPos > Taken then
    TakeOutput;
  Inc(CallCount);
  with Calls[Depth + 1] do
  begin
    Frame := ProgramsFrame;
    Number := CallCount;
    CallersProbe := msggen_probe;
    Level := Nesting;
    FirstVariable := VariableCount;
    Outer := Depth;
    while (Outer > 0) and (Calls[Outer].Level >= Level) do
      Outer := Calls[Outer].Outer
  end;
  Inc(Depth, Ord(Depth < MostCalls - 1))  { last, since the program may be stopped at any moment }
end;

procedure Note(Event: msggen_event; Number: longint; Count: SizeInt; Address, Info: Pointer;
  Size: SizeInt);
var
  Probe: longint;
  Watched: ^TVariable;
begin
  { An exception or a goto leaves routines without a word. }
  Probe := msggen_probe;
  while (Depth > 1) and (Calls[Depth].Frame < ProgramsFrame + Ord(Event = msggen_enter)) do
    Leave;
  msggen_probe := Probe;
  case Event of
    msggen_enter: Enter(Count);
    msggen_leave: if Depth > 1 then Leave;
    msggen_step: NoteStep(Number);
    msggen_flush:
      begin
        TakeOutput;
        Taken := 0
      end;
    msggen_watch:
      begin
        Watched := @Variables[VariableCount];
        Watched^.Number := Number;
        Watched^.Count := Count;
        Watched^.Address := Address;
        Watched^.Info := Info;
        Watched^.Size := Size;
        Inc(VariableCount, Ord(VariableCount < MostVariables))
      end
  end
end;

{$if defined(cpux86_64) and defined(linux)}
const
  StackBytes = 256 * 1024;

var
  Stack: array[1..StackBytes + 16] of byte;

{ A variable that a routine never sets holds whatever earlier calls left on the stack. So that this
  stays the same, the tracer works on a stack of its own. }
procedure msggen_note(Event: msggen_event; Number: longint; Count: SizeInt; Address: Pointer;
  Info: Pointer; Size: SizeInt); assembler; nostackframe;
asm
  movq %rbp, ProgramsFrame(%rip)
  movq %rsp, %rax
  leaq Stack+StackBytes(%rip), %rsp
  andq $-16, %rsp
  pushq %rax
  pushq %rax
  pushq (%rax)  { a frame, by which msggen_addresses finds the way back }
  pushq %rbp
  movq %rsp, %rbp
  call Note
  popq %rbp
  movq 8(%rsp), %rsp
end;
{$else}
procedure msggen_note(Event: msggen_event; Number: longint; Count: SizeInt; Address: Pointer;
  Info: Pointer; Size: SizeInt);
begin
  ProgramsFrame := get_caller_frame(get_frame);
  Note(Event, Number, Count, Address, Info, Size)
end;
{$endif}

{ The probe last passed in the routine that is running, or in one of its callers. 0 if none. }
function msggen_running(Outwards: longint): longint;
begin
  if Outwards >= Depth then
    Result := 0
  else if Outwards = 0 then
    Result := msggen_probe
  else
    Result := Calls[Depth - Outwards + 1].CallersProbe
end;

procedure msggen_keep_every_step;
begin
  Work := 0;
  msggen_most_passes := High(int64)
end;

procedure msggen_note_unfinished;
begin
  if Depth = 0 then
    exit;
  TakeOutput;
  PutStep(Unfinished, msggen_steps, msggen_probe)
end;

procedure msggen_write_steps(WithUnfinished: boolean);
var
  Target: file;
  Line: TJson;
  Step: int64;
  Probe, Stop: longint;

  procedure WriteJson(var Json: TJson; const Ending: shortstring);
  begin
    BlockWrite(Target, Json.Bytes, Json.Size);
    BlockWrite(Target, Ending[1], Length(Ending));
    Json.Size := 0
  end;

begin
  if Depth = 0 then
    exit;
  Depth := 0;
  InOutRes := 0;
  Assign(Target, ParamStr(0) + '.steps');
  Rewrite(Target, 1);
  Line.Size := 0;
  Put(Line, '[');
  PutNumber(Line, msggen_steps - 1);
  WriteJson(Line, ',[');
  Stop := High(msggen_counts);
  while (Stop > 0) and (msggen_counts[Stop] = 0) do
    Dec(Stop);
  for Probe := 0 to Stop do
  begin
    PutNumber(Line, msggen_counts[Probe]);
    WriteJson(Line, ',')
  end;
  WriteJson(Line, '0]]'#10);
  WriteJson(Pieces, #10);
  if TailStart < Kept - LastSteps then
    TailStart := Kept - LastSteps;
  if LastKept < msggen_steps - 1 then
    TailStart := Kept;
  Step := 0;
  while Step < Kept do
  begin
    if (Step < FirstSteps) or (Step >= TailStart) then
      WriteJson(Steps[PlaceOf(Step)], #10);
    Inc(Step)
  end;
  if WithUnfinished then
    WriteJson(Unfinished, #10);
  Close(Target);
  InOutRes := 0
end;

end.
