program GuessingGame;
const
  limit = 20;
var
  secret, guess, tries: integer;
begin
  randomize;
  secret := random(limit) + 1;
  tries := 0;
  repeat
    write('Your guess: ');
    readln(guess);
    tries := tries + 1
    if guess < secret then
      writeln('Too low')
    else if guess > secret then
      writeln('Too high');
  until guess = secrit;
  writeln('Well done');
  writeln('You needed ', tries, ' turns');
end.
