program Temperature;
var
  celsius, fahrenheit: real;
  name: string;
  days: integer;
begin
  write('What is your name? ');
  readln(name);
  writeln('Hello, ', name, '! It''s a nice day.');
  write('Degrees Celsius: ');
  readln(celsius);
  fahrenheit := celsius * 9 / 5 + 32;
  days := round(fahrenheit) div 7;
  if (celsius < -10) or (celsius > 40) then
    writeln('Stay indoors for ', days, ' days');
  writeln(celsius:0:1, ' C is ', fahrenheit:0:1, ' F');
end.
