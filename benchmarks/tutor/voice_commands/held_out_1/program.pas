program LibraryFine;
const
  dailyRate = 20;
  maximumFine = 500;
var
  borrower: string;
  daysLate, books, fine: integer;
begin
  writeln('What is your name?');
  readln(borrower)
  writeln('How many books are overdue?');
  readln(books);
  writeln('How many days late?');
  readln(daysLate);
  fine := books * daysLate * dailyRate;
  if fine > maximumFine then
    fine := maximumFine;
  if fine = 0 then
    writeln('Nothing to pay')
  else
    writeln(borower, ' owes ', fine, ' pence');
  writeln('Thank you');
end.
