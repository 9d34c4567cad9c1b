{ Where a program is, from the addresses on its stack and its debug information.

  It writes these lines:

    at LINE ROUTINE FILE       the instruction that failed
    seen LINE ROUTINE FILE     an address of code that lies near the top of the stack
    caller LINE ROUTINE FILE   a call that is under way, the innermost first

  Library routines keep no frames, so the call of one is found only among the "seen". }
unit msggen_addresses;

{$mode objfpc}{$I-}{$Q-}{$R-}{$S-}

interface

const
  MostAddresses = 128;

type
  TAddresses = record
    Count: integer;
    Items: array[1..MostAddresses] of CodePointer
  end;

  TTrace = record
    Seen, Callers: TAddresses
  end;

procedure Capture(out Trace: TTrace; Frame: Pointer);
procedure WriteTrace(var Report: text; const Trace: TTrace; Instruction: CodePointer);

implementation

uses lnfodwrf;

const
  WordsScanned = 2048;
  MostCodeBytes = 2 * 1024 * 1024;

procedure Add(var Addresses: TAddresses; Address: CodePointer);
begin
  if Addresses.Count < MostAddresses then
  begin
    Inc(Addresses.Count);
    Addresses.Items[Addresses.Count] := Address
  end
end;

{ It only copies addresses, since a program may handle a great many errors itself. }
procedure Capture(out Trace: TTrace; Frame: Pointer);
var
  Slot: PCodePointer;
  Scanned: integer;
begin
  Trace.Seen.Count := 0;
  Trace.Callers.Count := 0;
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

procedure WritePlace(var Report: text; const Role: string; Address: CodePointer);
var
  Routine, Source: shortstring;
  Line: longint;
begin
  Source := '';  { it stays empty for an address in the library }
  if GetLineInfo(CodePtrUInt(Address), Routine, Source, Line) and (Source <> '') then
    writeln(Report, Role, ' ', Line, ' ', Routine, ' ', Source)
end;

{ A return address is that of the instruction after the call, hence the 1. }
procedure WriteTrace(var Report: text; const Trace: TTrace; Instruction: CodePointer);
var
  Position: integer;
begin
  if Instruction <> nil then
    WritePlace(Report, 'at', Instruction);
  for Position := 1 to Trace.Seen.Count do
    WritePlace(Report, 'seen', Trace.Seen.Items[Position] - 1);
  for Position := 1 to Trace.Callers.Count do
    WritePlace(Report, 'caller', Trace.Callers.Items[Position] - 1)
end;

end.
