{ A variable's value as JSON, found from Free Pascal's information about its type.

    an ordinal                   its ord
    a real of 4 or 8 bytes       those bytes as an integer
    a string, set or extended    a string with one character for each of its bytes
    a record                     [field, ...]
    an array                     [dimensions, count, element, ...], with its dimensions flattened
    a pointer                    0 for nil, or [number of its block of memory, target]
    anything else                null

  It takes nothing from the heap and does no arithmetic on reals, which the program could notice. }
unit msggen_values;

{$mode objfpc}{$I-}{$Q-}{$R-}{$S-}{$optimization regvar}

interface

const
  MostBytes = 32 * 1024;

type
  { What does not fit is lost, and then Size is MostBytes. }
  TJson = record
    Size: longint;
    Bytes: array[0..MostBytes] of char
  end;

procedure Put(var Json: TJson; const Text: shortstring);
procedure Put(var Json: TJson; Sign: char);
procedure PutNumber(var Json: TJson; Number: int64);
procedure PutEscaped(var Json: TJson; Start: PChar; Count: SizeInt);
{ Count is -1, except for an open array, whose elements have the given type and size. }
procedure PutVariable(var Json: TJson; Address, Info: Pointer; Count, Size: SizeInt);
{ Call it at each run-time error. If PutVariable met bad memory, that goes on as if Json were full. }
procedure LeaveBadMemory;

implementation

const
  MostParts = 1000;
  MostBlocks = 30;
  MostCharacters = 1000;
  BlockPlaces = 256 * 1024;

type
  { As in the unit typinfo, which would bring sysutils with it and so change how errors end. }
  TField = packed record Info: PPointer; Offset: SizeInt end;
  PTypeData = ^TTypeData;
  TTypeData = packed record
    case TTypeKind of
      tkInteger: (Form: byte; SetSize: SizeInt);
      tkArray: (ArraySize, Count: SizeInt; Element: PPointer; Dimensions: byte);
      tkDynArray: (ItemSize: SizeInt; Item: PPointer);
      tkRecord: (Unused: Pointer; Size, FieldCount: longint; Fields: array[0..0] of TField);
      tkPointer: (Target: PPointer)
  end;

  PBlock = ^TBlock;
  TBlock = record Address: Pointer; Number, LastVisit: int64 end;

var
  Heap: TMemoryManager;
  { The blocks that are in use. One whose place is taken by a newer one counts as unknown. }
  Blocks: array[0..BlockPlaces - 1] of TBlock;
  BlockCount, Visit: int64;
  PartsLeft, BlocksLeft, SizeLimit: longint;
  IsReading: boolean;
  WayOut: jmp_buf;

function BlockAt(Address: Pointer): PBlock; inline;
begin
  Result := @Blocks[(PtrUInt(Address) shr 5) mod BlockPlaces]
end;

function NotedGetMem(Size: PtrUInt): Pointer;
begin
  Result := Heap.GetMem(Size);
  Inc(BlockCount);
  BlockAt(Result)^.Address := Result;
  BlockAt(Result)^.Number := BlockCount
end;

function NotedFreeMem(Address: Pointer): PtrUInt;
begin
  if BlockAt(Address)^.Address = Address then
    BlockAt(Address)^.Address := nil;
  Result := Heap.FreeMem(Address)
end;

procedure Put(var Json: TJson; const Text: shortstring);
begin
  if Json.Size + Length(Text) >= MostBytes then
    Json.Size := MostBytes
  else
  begin
    Move(Text[1], Json.Bytes[Json.Size], Length(Text));
    Inc(Json.Size, Length(Text))
  end
end;

procedure Put(var Json: TJson; Sign: char);
begin
  Json.Bytes[Json.Size] := Sign;
  Inc(Json.Size, Ord(Json.Size < MostBytes))
end;

procedure PutNumber(var Json: TJson; Number: int64);
var
  Digits: shortstring;
begin
  Str(Number, Digits);
  Put(Json, Digits)
end;

procedure PutEscaped(var Json: TJson; Start: PChar; Count: SizeInt);
const
  Hex: array[0..15] of char = '0123456789abcdef';
var
  Position: SizeInt;
begin
  for Position := 0 to Count - 1 do
    if Start[Position] in [#0..#31, '"', '\'] then
    begin
      Put(Json, '\u00');
      Put(Json, Hex[Ord(Start[Position]) div 16]);
      Put(Json, Hex[Ord(Start[Position]) mod 16])
    end
    else
      Put(Json, Start[Position])
end;

procedure PutBytes(var Json: TJson; Start: Pointer; Count: SizeInt);
begin
  if Count > MostCharacters then
    Count := MostCharacters;
  Put(Json, '"');
  PutEscaped(Json, Start, Count);
  Put(Json, '"')
end;

function Ordinal(Address: Pointer; Form: byte): int64;
begin
  case Form of
    0: Result := PShortInt(Address)^;
    1: Result := PByte(Address)^;
    2: Result := PSmallInt(Address)^;
    3: Result := PWord(Address)^;
    4: Result := PLongInt(Address)^;
    5: Result := PLongWord(Address)^
    else Result := PInt64(Address)^
  end
end;

procedure PutValue(var Json: TJson; Address: Pointer; Info: PPointer); forward;

procedure PutArray(var Json: TJson; Start: Pointer; Info: PPointer; Dimensions, Count, Size: SizeInt);
var
  Position: SizeInt;
begin
  Put(Json, '[');
  PutNumber(Json, Dimensions);
  Put(Json, ',');
  PutNumber(Json, Count);
  for Position := 0 to Count - 1 do
  begin
    if (PartsLeft <= 0) or (Json.Size > SizeLimit) then
      break;
    Put(Json, ',');
    PutValue(Json, Start + Position * Size, Info)
  end;
  Put(Json, ']')
end;

procedure PutRecord(var Json: TJson; Address: Pointer; const Data: TTypeData);
var
  Position: longint;
begin
  Put(Json, '[');
  for Position := 0 to Data.FieldCount - 1 do
  begin
    if Position > 0 then
      Put(Json, ',');
    PutValue(Json, Address + Data.Fields[Position].Offset, Data.Fields[Position].Info)
  end;
  Put(Json, ']')
end;

{ Only a block that is in use is followed, and only once for each variable. }
procedure PutPointer(var Json: TJson; Address: Pointer; Target: PPointer);
var
  Block: PBlock;
begin
  Block := BlockAt(Address);
  if Address = nil then
    Put(Json, '0')
  else if Block^.Address <> Address then
    Put(Json, 'null')
  else
  begin
    if (Block^.LastVisit = Visit) or (BlocksLeft <= 0) then
      Target := nil;
    Block^.LastVisit := Visit;
    Dec(BlocksLeft);
    Put(Json, '[');
    PutNumber(Json, Block^.Number);
    Put(Json, ',');
    PutValue(Json, Address, Target);
    Put(Json, ']')
  end
end;

procedure PutValue(var Json: TJson; Address: Pointer; Info: PPointer);
var
  Kind: TTypeKind = tkUnknown;
  Data: PTypeData;
begin
  Dec(PartsLeft);
  {$if (FPC_FULLVERSION >= 30200) and not defined(FPC_REQUIRES_PROPER_ALIGNMENT)}
  if (Info <> nil) and (Info^ <> nil) then
  begin
    Kind := TTypeKind(PByte(Info^)[0]);
    Data := Info^ + 2 + PByte(Info^)[1]  { after the type's name }
  end;
  {$endif}
  case Kind of
    tkInteger, tkChar, tkWChar, tkEnumeration, tkBool, tkInt64, tkQWord:
      PutNumber(Json, Ordinal(Address, Data^.Form));
    tkFloat:
      case Data^.Form of
        0: PutNumber(Json, PLongInt(Address)^);
        2: PutBytes(Json, Address, 10)
        else PutNumber(Json, PInt64(Address)^)
      end;
    tkSet: PutBytes(Json, Address, Data^.SetSize);
    tkSString:
      if PByte(Address)^ <= Data^.Form then
        PutBytes(Json, Address + 1, PByte(Address)^)
      else
        Put(Json, 'null');
    tkAString: PutBytes(Json, PPointer(Address)^, Length(PAnsiString(Address)^));
    tkArray:
      with Data^ do
        PutArray(Json, Address, Element, Dimensions, Count, ArraySize div Count);
    tkDynArray:
      with Data^ do
        PutArray(Json, PPointer(Address)^, Item, 1, DynArraySize(PPointer(Address)^), ItemSize);
    tkRecord: PutRecord(Json, Address, Data^);
    tkPointer: PutPointer(Json, PPointer(Address)^, Data^.Target)
    else Put(Json, 'null')
  end
end;

procedure PutVariable(var Json: TJson; Address, Info: Pointer; Count, Size: SizeInt);
begin
  Inc(Visit);
  PartsLeft := MostParts;
  BlocksLeft := MostBlocks;
  SizeLimit := Json.Size + (MostBytes - Json.Size) div 4;  { room is left for other variables }
  IsReading := true;
  { Windows gives no way out of a fault, so the usual one, a field of nil, is not even tried. }
  if (SetJmp(WayOut) <> 0) or (PtrUInt(Address) < $10000) and (Count <> 0) then
    Json.Size := MostBytes
  else if Count < 0 then
    PutValue(Json, Address, @Info)
  else
    PutArray(Json, Address, @Info, 1, Count, Size);
  IsReading := false
end;

procedure LeaveBadMemory;
begin
  if IsReading then
    LongJmp(WayOut, 1)
end;

var
  Noted: TMemoryManager;

begin
  GetMemoryManager(Heap);
  Noted := Heap;
  Noted.GetMem := @NotedGetMem;
  Noted.FreeMem := @NotedFreeMem;
  SetMemoryManager(Noted)
end.
