{ Linked into each learner's program, to tell where it failed or where it was stopped.

  It writes moments to a file beside the executable, in place of Free Pascal's own list of
  addresses. A moment starts with one of these lines:

    error NUMBER      a run-time error
    exception TEXT    an exception that nothing handled
    sample            a moment at which the program was told to stop

  Its places follow, from msggen_addresses if there is debug information. A traced program adds a
  line for each routine that is under way, the innermost first:

    probe NUMBER      the probe that the routine passed last }
unit msggen_watcher;

{$mode objfpc}{$I-}{$Q-}{$R-}{$S-}

interface

implementation

uses
  {$ifdef unix} BaseUnix, {$endif}
  {$ifdef windows} Windows, {$endif}
  {$ifndef msggen_marked} msggen_addresses, {$endif}
  msggen_limits, msggen_values, msggen_tracer;

const
  MostSamples = 40;
  ProcessorFaults = [200, 205..208, 216];

type
  TMoment = record
    {$ifndef msggen_marked} Addresses: TTrace; {$endif}
    Probes: array[0..127] of longint
  end;

var
  Failure: record
    Error: longint;
    Address: CodePointer;
    Moment: TMoment
  end;
  Samples: array[1..MostSamples] of TMoment;
  SampleCount: integer;
  Report: text;
  NextErrorProc: TErrorProc;
  NextExitProc: CodePointer;

procedure NoteMoment(out Moment: TMoment; Frame: Pointer);
var
  Outwards: integer;
begin
  {$ifndef msggen_marked} Capture(Moment.Addresses, Frame); {$endif}
  for Outwards := 0 to High(Moment.Probes) do
    Moment.Probes[Outwards] := msggen_running(Outwards)
end;

procedure WriteMoment(const Moment: TMoment; Instruction: CodePointer);
var
  Probe: longint;
begin
  {$ifndef msggen_marked} WriteTrace(Report, Moment.Addresses, Instruction); {$endif}
  for Probe in Moment.Probes do
    if Probe > 0 then
      writeln(Report, 'probe ', Probe)
end;

procedure NoteFailure(Error: longint; Address: CodePointer; Frame: Pointer);
begin
  Failure.Error := Error;
  Failure.Address := Address;
  NoteMoment(Failure.Moment, Frame);
  msggen_note_unfinished
end;

procedure OpenReport;
begin
  InOutRes := 0;
  Assign(Report, ParamStr(0) + '.report');
  Rewrite(Report)
end;

procedure WriteFailure(const Heading: string);
begin
  OpenReport;
  if Failure.Error = 0 then
    writeln(Report, 'exception ', Heading)
  else
    writeln(Report, 'error ', Failure.Error);
  if Failure.Error in ProcessorFaults then
    WriteMoment(Failure.Moment, Failure.Address)
  else  { the address is that of the instruction after a call }
    WriteMoment(Failure.Moment, Failure.Address - 1);
  Close(Report);
  msggen_write_steps(true)
end;

procedure OnError(Error: longint; Address: CodePointer; Frame: Pointer);
begin
  LeaveBadMemory;
  NoteFailure(Error, Address, Frame);
  if Assigned(NextErrorProc) then
    NextErrorProc(Error, Address, Frame)
end;

{ The unit sysutils raises an exception for each run-time error, at the same address. }
procedure OnRaise(Raised: TObject; Address: CodePointer; Count: longint; Frames: PCodePointer);
begin
  if Address <> Failure.Address then
    NoteFailure(0, Address, get_frame)
end;

procedure OnUnhandled(Raised: TObject; Address: CodePointer; Count: longint; Frames: PCodePointer);
begin
  OnRaise(Raised, Address, Count, Frames);
  if Assigned(Raised) and (Failure.Error = 0) then
    WriteFailure(Raised.ToString)
  else
    WriteFailure('');
  ErrorAddr := nil;
  if Failure.Error <> 0 then
    Halt(Failure.Error)
end;

procedure OnExit;
begin
  ExitProc := NextExitProc;
  if ErrorAddr = nil then
  begin
    msggen_write_steps(false);
    exit
  end;
  if ErrorAddr <> Failure.Address then  { the program called RunError }
    NoteFailure(ErrorCode, ErrorAddr, get_frame);
  WriteFailure('');
  ErrorAddr := nil
end;

{$ifdef unix}
{ The signal comes again and again, so that the samples spread over the loop that is running. }
procedure OnInterrupt(Signal: cint); cdecl;
var
  Position: integer;
begin
  msggen_keep_every_step;
  Inc(SampleCount);
  NoteMoment(Samples[SampleCount], get_frame);
  if SampleCount < MostSamples then
    exit;
  OpenReport;
  for Position := 1 to MostSamples do
  begin
    writeln(Report, 'sample');
    WriteMoment(Samples[Position], nil)
  end;
  Close(Report);
  msggen_note_unfinished;
  msggen_write_steps(true);
  Flush(Output);
  FpExit(128 + Signal)
end;

procedure PrepareProcess;
begin
  FpSignal(SIGINT, @OnInterrupt)
end;
{$endif}

{$ifdef windows}
const
  StackOverflow = 202;
  BytesKept = 64 * 1024;  { at the start of the stack, for the main program }

var
  NextFaultProc: function(Error: longint; const Fault: TExceptionRecord): TObject;
  FaultFrame: Pointer;

function AddVectoredExceptionHandler(First: ULONG; Handler: CodePointer): Pointer; stdcall;
  external 'kernel32';

procedure EndAfterStackOverflow;
begin
  WriteFailure('');
  SysFlushStdIO;
  ExitProcess(StackOverflow)
end;

function BeforeFault(Fault: PEXCEPTION_POINTERS): longint; stdcall;
begin
  Result := EXCEPTION_CONTINUE_SEARCH;
  with Fault^.ExceptionRecord^, Fault^.ContextRecord^ do
  begin
    FaultFrame := Pointer({$ifdef win64} Rbp {$else} Ebp {$endif});
    if ExceptionCode <> DWORD(STATUS_STACK_OVERFLOW) then
      exit;
    { There is no room for the report here, so it is written over calls that will never go on. }
    NoteFailure(StackOverflow, ExceptionAddress + 1, FaultFrame);
    {$ifdef win64} Rsp {$else} Esp {$endif} := PtrUInt(StackTop) - BytesKept - SizeOf(Pointer);
    {$ifdef win64} Rip {$else} Eip {$endif} := PtrUInt(@EndAfterStackOverflow)
  end;
  Result := EXCEPTION_CONTINUE_EXECUTION
end;

{ A fault of the processor bypasses OnError. It reaches OnUnhandled only if it has an object. }
function OnFault(Error: longint; const Fault: TExceptionRecord): TObject;
begin
  NoteFailure(Error, Fault.ExceptionAddress, FaultFrame);
  if Assigned(NextFaultProc) then
    Result := NextFaultProc(Error, Fault)
  else
    Result := TObject.Create
end;

procedure PrepareProcess;
begin
  AddVectoredExceptionHandler(1, @BeforeFault)
end;
{$endif}

{ It runs again once all units have started, since sysutils takes these hooks for itself. }
procedure TakeHooks;
begin
  if ErrorProc <> @OnError then
    NextErrorProc := ErrorProc;
  ErrorProc := @OnError;
  {$ifdef windows}
  if ExceptObjProc <> Pointer(@OnFault) then
    Pointer(NextFaultProc) := ExceptObjProc;
  ExceptObjProc := @OnFault;
  {$endif}
  RaiseProc := @OnRaise;
  ExceptProc := @OnUnhandled
end;

begin
  PrepareProcess;
  AssertErrorProc := nil;  { then a false assertion is a run-time error like any other }
  TakeHooks;
  InitProc := @TakeHooks;
  NextExitProc := ExitProc;
  ExitProc := @OnExit
end.
