program Selection;
const
   Limit = 50;
type
   List = array [1..Limit] of integer;
var
   numbers : List;
   size, k : integer;

procedure Order(var items : List; used : integer);
var
   front, scan, smallest, held : integer;
begin
   for front := 1 to used - 1 do begin
      smallest := front;
      for scan := front + 1 to used do begin
         if items[scan] < items[smallest] then
            smallest := scan;
      end; { for scan }
      held := items[front];
      items[front] := items[smallest];
      items[smallest] := held;
   end; { for front }
end; { Order }

begin
   readln(size);
   for k := 1 to size do
      read(numbers[k]);
   Order(numbers, size);
   k := size;
   while k >= 1 do
   begin
      write(numbers[k], ' ');
      k := k - 1;
   end;
end.
