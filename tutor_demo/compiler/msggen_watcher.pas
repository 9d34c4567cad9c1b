{ Linked into each learner's program, to tell where it failed or where it was stopped.

  It writes traces to a file beside the executable, in place of Free Pascal's own list of
  addresses. A trace starts with one of these lines:

    error NUMBER               a run-time error
    exception TEXT             an exception that nothing handled
    sample                     a moment at which the program was told to stop

  Its places follow:

    at LINE ROUTINE FILE       the instruction that failed
    seen LINE ROUTINE FILE     an address of code that lies near the top of the stack
    caller LINE ROUTINE FILE   a call that is under way, the innermost first

  Library routines keep no frames, so the call of one is found only among the "seen". }
unit msggen_watcher;

{$mode objfpc}{$I-}{$Q-}{$R-}{$S-}

interface

implementation

uses {$ifdef unix} BaseUnix, {$endif} lnfodwrf;

const
  MostAddresses = 128;
  MostSamples = 40;
  WordsScanned = 2048;
  MostCodeBytes = 2 * 1024 * 1024;
  MostDataBytes = 1024 * 1024 * 1024;
  MostFileBytes = 200 * 1000 * 1000;
  OutOfMemory = 203;
  ProcessorFaults = [200, 205..208, 216];

type
  TAddresses = record
    Count: integer;
    Items: array[1..MostAddresses] of CodePointer
  end;

  TTrace = record
    Error: longint;
    Address: CodePointer;
    Seen, Callers: TAddresses
  end;

var
  Failure: TTrace;
  Samples: array[1..MostSamples] of TTrace;
  SampleCount: integer;
  Report: text;
  NextErrorProc: TErrorProc;
  NextExitProc: CodePointer;

procedure Add(var Addresses: TAddresses; Address: CodePointer);
begin
  if Addresses.Count < MostAddresses then
  begin
    Inc(Addresses.Count);
    Addresses.Items[Addresses.Count] := Address
  end
end;

{ It only copies addresses, since a program may handle a great many errors itself. }
procedure Capture(out Trace: TTrace; Error: longint; Address: CodePointer; Frame: Pointer);
var
  Slot: PCodePointer;
  Scanned: integer;
begin
  Trace := Default(TTrace);
  Trace.Error := Error;
  Trace.Address := Address;
  Slot := get_frame;
  for Scanned := 1 to WordsScanned do
  begin
    if Pointer(Slot) >= StackTop then
      break;
    if Abs(PtrInt(Slot^) - PtrInt(@Capture)) < MostCodeBytes then
      Add(Trace.Seen, Slot^);
    Inc(Slot)
  end;
  while (Frame >= get_frame) and (Frame < StackTop) and (Trace.Callers.Count < MostAddresses) do
  begin
    Add(Trace.Callers, get_caller_addr(Frame));
    if get_caller_frame(Frame) <= Frame then
      break;
    Frame := get_caller_frame(Frame)
  end
end;

procedure WritePlace(const Role: string; Address: CodePointer);
var
  Routine, Source: shortstring;
  Line: longint;
begin
  Source := '';  { it stays empty for an address in the library }
  if GetLineInfo(CodePtrUInt(Address), Routine, Source, Line) and (Source <> '') then
    writeln(Report, Role, ' ', Line, ' ', Routine, ' ', Source)
end;

{ A return address is that of the instruction after the call, hence the 1. }
procedure WriteTrace(const Trace: TTrace);
var
  Position: integer;
begin
  if Trace.Error in ProcessorFaults then
    WritePlace('at', Trace.Address)
  else if Trace.Address <> nil then
    WritePlace('at', Trace.Address - 1);
  for Position := 1 to Trace.Seen.Count do
    WritePlace('seen', Trace.Seen.Items[Position] - 1);
  for Position := 1 to Trace.Callers.Count do
    WritePlace('caller', Trace.Callers.Items[Position] - 1)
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
  WriteTrace(Failure);
  Close(Report)
end;

{$ifdef unix}
procedure SetLimit(Resource: cint; Bytes: rlim_t);
var
  Limit: TRLimit;
begin
  FpGetRLimit(Resource, @Limit);
  Limit.rlim_cur := Limit.rlim_max;
  if Bytes < Limit.rlim_max then
    Limit.rlim_cur := Bytes;
  FpSetRLimit(Resource, @Limit)
end;
{$endif}

procedure OnError(Error: longint; Address: CodePointer; Frame: Pointer);
begin
  {$ifdef unix}
  if Error = OutOfMemory then  { the report needs a little more }
    SetLimit(RLIMIT_DATA, MostDataBytes + MostDataBytes div 8);
  {$endif}
  Capture(Failure, Error, Address, Frame);
  if Assigned(NextErrorProc) then
    NextErrorProc(Error, Address, Frame)
end;

{ The unit sysutils raises an exception for each run-time error, at the same address. }
procedure OnRaise(Raised: TObject; Address: CodePointer; Count: longint; Frames: PCodePointer);
begin
  if Address <> Failure.Address then
    Capture(Failure, 0, Address, get_frame)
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
    exit;
  if ErrorAddr <> Failure.Address then  { the program called RunError }
    Capture(Failure, ErrorCode, ErrorAddr, get_frame);
  WriteFailure('');
  ErrorAddr := nil
end;

{$ifdef unix}
{ The signal comes again and again, so that the samples spread over the loop that is running. }
procedure OnInterrupt(Signal: cint); cdecl;
var
  Position: integer;
begin
  Inc(SampleCount);
  Capture(Samples[SampleCount], 0, nil, get_frame);
  if SampleCount < MostSamples then
    exit;
  OpenReport;
  for Position := 1 to MostSamples do
  begin
    writeln(Report, 'sample');
    WriteTrace(Samples[Position])
  end;
  Close(Report);
  Flush(Output);
  FpExit(128 + Signal)
end;

procedure PrepareProcess;
begin
  FpSignal(SIGINT, @OnInterrupt);
  { The tutor watches only the program's own folder. A write past this limit is an error. }
  FpSignal(SIGXFSZ, SignalHandler(SIG_IGN));
  SetLimit(RLIMIT_FSIZE, MostFileBytes);
  { The check of the stack needs room beyond the size at which it gives up. }
  SetLimit(RLIMIT_STACK, High(rlim_t));
  { An endless loop round "new" must end in an error before it fills the machine's memory. }
  SetLimit(RLIMIT_DATA, MostDataBytes)
end;
{$endif}

{ It runs again once all units have started, since sysutils takes these hooks for itself. }
procedure TakeHooks;
begin
  if ErrorProc <> @OnError then
    NextErrorProc := ErrorProc;
  ErrorProc := @OnError;
  RaiseProc := @OnRaise;
  ExceptProc := @OnUnhandled
end;

begin
  {$ifdef unix} PrepareProcess; {$endif}
  AssertErrorProc := nil;  { then a false assertion is a run-time error like any other }
  TakeHooks;
  InitProc := @TakeHooks;
  NextExitProc := ExitProc;
  ExitProc := @OnExit
end.
