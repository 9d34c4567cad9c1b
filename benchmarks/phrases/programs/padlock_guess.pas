program Padlock;
var
  secret, guess, tries: integer;
  opened: boolean;
begin
  randomize;
  secret := random(50) + 1;
  tries := 0;
  opened := false;
  repeat
    write('Your guess: ');
    readln(guess);
    tries := tries + 1;
    if guess < secret then
      writeln('Too low');
    else if guess > secret then
      writeln('Too high')
    else
      opened := true;
  until opened or (tries = 6);
  if opened then
    writeln('Open after ', trys, ' tries')
  else
    writeln('Still locked');
end.
