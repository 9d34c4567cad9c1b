program BusFare;
var
  zones, age: integer;
  fare: integer;
begin
  write('How many zones? ');
  readln(zones);
  write('Your age? ');
  readln(age)
  fare := zones * 1.5;
  if age < 16 then
    fare := fare / 2;
  if age >= 65 then
    writeln('free')
  else
    writeln('Pay ', fare:0:2);
end.
