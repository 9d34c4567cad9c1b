{ Linked into each learner's program, to keep it from filling the machine's memory or its disk. }
unit msggen_limits;

{$mode objfpc}{$I-}{$Q-}{$R-}{$S-}

interface

implementation

{$ifdef unix} uses BaseUnix, UnixType; {$endif}

const
  MostHeapBytes = 1024 * 1024 * 1024;
  MostFileBytes = 200 * 1000 * 1000;
  OutOfMemory = 203;

var
  Heap: TMemoryManager;
  HeapLimit: PtrUInt = MostHeapBytes;

{ An endless loop round "new" must end in an error before it fills the machine's memory. }
procedure CheckRoomFor(Size: PtrUInt);
begin
  if (Size < HeapLimit) and (Heap.GetFPCHeapStatus().CurrHeapSize < HeapLimit - Size) then
    exit;
  HeapLimit := MostHeapBytes + MostHeapBytes div 8;  { the report needs a little more }
  if Assigned(ErrorProc) then
    ErrorProc(OutOfMemory, get_caller_addr(get_frame), get_frame);
  RunError(OutOfMemory)
end;

function LimitedGetMem(Size: PtrUInt): Pointer;
begin
  CheckRoomFor(Size);
  Result := Heap.GetMem(Size)
end;

function LimitedAllocMem(Size: PtrUInt): Pointer;
begin
  CheckRoomFor(Size);
  Result := Heap.AllocMem(Size)
end;

function LimitedReAllocMem(var Block: Pointer; Size: PtrUInt): Pointer;
begin
  CheckRoomFor(Size);
  Result := Heap.ReAllocMem(Block, Size)
end;

procedure LimitHeap;
var
  Limited: TMemoryManager;
begin
  GetMemoryManager(Heap);
  Limited := Heap;
  Limited.GetMem := @LimitedGetMem;
  Limited.AllocMem := @LimitedAllocMem;
  Limited.ReAllocMem := @LimitedReAllocMem;
  SetMemoryManager(Limited)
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

procedure LimitProcess;
begin
  { The tutor watches only the program's own folder. A write past this limit is an error. }
  FpSignal(SIGXFSZ, SignalHandler(SIG_IGN));
  SetLimit(RLIMIT_FSIZE, MostFileBytes);
  { The check of the stack needs room beyond the size at which it gives up. }
  SetLimit(RLIMIT_STACK, High(rlim_t));
  { For memory that does not come from Free Pascal's heap. Only Linux enforces it. }
  SetLimit(RLIMIT_DATA, MostHeapBytes + MostHeapBytes div 2)
end;
{$endif}

begin
  {$ifdef unix} LimitProcess; {$endif}
  LimitHeap
end.
