program Guess;
uses crt;
var
  secret, attempt, tries: integer;
  again: char;
begin
  randomize;
  repeat
    clrscr;
    secret := random(100) + 1;
    tries := 0;
    repeat
      write('Your guess: ');
      readln(attempt);
      inc(tries);
      if attempt < secret then
        writeln('Higher')
      else if attempt > secret then
        writeln('Lower')
      else
      begin
        textcolor(LightGreen);
        writeln('That''s it, in ', tries, ' tries');
        textcolor(LightGray);
      end;
    until attempt = secret;
    writeln('Again? (y/n)');
    while not keypressed do;
    again := upcase(readkey);
  until again <> 'Y';
end.
