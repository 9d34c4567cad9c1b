program Shop;
{ Stock and sales of a small shop, kept in a text file }
uses crt;

const
  MaxItems = 100;
  TaxRate = 0.2;
  StockFile = 'stock.txt';

type
  TItem = record
    code: integer;
    name: string[30];
    price: real;
    amount: integer;
  end;
  TStock = array[1..MaxItems] of TItem;

var
  stock: TStock;
  count, position, wanted, quantity, i: integer;
  takings, due, paid: real;
  choice: char;

procedure Load(var items: TStock; var size: integer);
var
  source: text;
begin
  size := 0;
  assign(source, StockFile);
  {$I-} reset(source); {$I+}
  if IOResult = 0 then
  begin
    while not eof(source) and (size < MaxItems) do
    begin
      size := size + 1;
      with items[size] do
      begin
        readln(source, name);
        readln(source, code, price, amount);
      end;
    end;
    close(source);
  end;
end;

procedure Save(const items: TStock; size: integer);
var
  target: text;
  k: integer;
begin
  assign(target, StockFile);
  rewrite(target);
  for k := 1 to size do
  begin
    writeln(target, items[k].name);
    writeln(target, items[k].code, ' ', items[k].price:0:2, ' ', items[k].amount);
  end;
  close(target);
end;

function Search(const items: TStock; size, key: integer): integer;
var
  lower, upper, middle: integer;
begin
  Search := 0;
  lower := 1;
  upper := size;
  while lower <= upper do
  begin
    middle := (lower + upper) div 2;
    if items[middle].code = key then
    begin
      Search := middle;
      lower := upper + 1;
    end
    else if items[middle].code < key then
      lower := middle + 1
    else
      upper := middle - 1;
  end;
end;

procedure Sort(var items: TStock; size: integer);
var
  k, gap: integer;
  held: TItem;
begin
  for k := 2 to size do
  begin
    held := items[k];
    gap := k;
    while (gap > 1) and (items[gap - 1].code > held.code) do
    begin
      items[gap] := items[gap - 1];
      dec(gap);
    end;
    items[gap] := held;
  end;
end;

function WithTax(net: real): real;
begin
  WithTax := net * (1 + TaxRate);
end;

begin
  Load(stock, count);
  takings := 0;
  repeat
    clrscr;
    writeln('A - add an item');
    writeln('L - list the stock');
    writeln('S - sell');
    writeln('R - remove an item');
    writeln('Q - quit');
    choice := upcase(readkey);
    case choice of
      'A':
        if count = MaxItems then
          writeln('The shop is full')
        else
        begin
          count := count + 1;
          write('Code: ');
          readln(stock[count].code);
          write('Name: ');
          readln(stock[count].name);
          repeat
            write('Price: ');
            readln(stock[count].price);
          until stock[count].price > 0;
          write('Amount: ');
          readln(stock[count].amount);
          Sort(stock, count);
        end;
      'L':
        begin
          writeln('Code':6, 'Name':32, 'Price':10, 'Left':6);
          for i := 1 to count do
          begin
            if stock[i].amount < 5 then
              textcolor(red)
            else
              textcolor(white);
            write(stock[i].code:6, stock[i].name:32);
            writeln(WithTax(stock[i].price):10:2, stock[i].amount:6);
          end;
          textcolor(white);
        end;
      'S':
        begin
          due := 0;
          write('Code, or 0 to pay: ');
          readln(wanted);
          while wanted <> 0 do
          begin
            position := Search(stock, count, wanted);
            if position = 0 then
              writeln('There is no item ', wanted)
            else
            begin
              write('How many? ');
              readln(quantity);
              if (quantity > 0) and (quantity <= stock[position].amount) then
              begin
                stock[position].amount := stock[position].amount - quantity;
                due := due + quantity * WithTax(stock[position].price);
              end
              else
                writeln('We don''t have that many');
            end;
            write('Next code: ');
            readln(wanted);
          end;
          repeat
            write('Pay ', due:0:2, ': ');
            readln(paid);
          until paid >= due;
          writeln('Change: ', paid - due:0:2);
          takings := takings + due;
        end;
      'R':
        begin
          write('Code: ');
          readln(wanted);
          position := Search(stock, count, wanted);
          if position > 0 then
          begin
            for i := position to count - 1 do
              stock[i] := stock[i + 1];
            count := count - 1;
          end;
        end;
    end;
    delay(500);
  until choice = 'Q';
  Save(stock, count);
  writeln('Takings: ', takings:0:2);
end.
