program BookFile;
type
  TBook = record
    title: string[40];
    year: integer;
    price: real;
  end;
var
  store: file of TBook;
  report: text;
  book: TBook;

procedure Ask(var b: TBook);
begin
  with b do
  begin
    write('Title: '); readln(title);
    write('Year: '); readln(year);
    write('Price: '); readln(price);
  end;
end;

begin
  assign(store, 'books.dat');
  {$I-} reset(store); {$I+}
  if IOResult <> 0 then
    rewrite(store);
  seek(store, filesize(store));
  Ask(book);
  write(store, book);
  assign(report, 'books.txt');
  rewrite(report);
  reset(store);
  while not eof(store) do
  begin
    read(store, book);
    writeln(report, book.title:40, book.year:6, book.price:8:2);
  end;
  close(report);
  close(store);
end.
