program Guess;
var
  secret, guess, tries: Integer;
begin
  Randomize;
  secret := Random(100) + 1;
  tries := 0;
  repeat
    Write('Your guess, from 1 to 100: ');
    ReadLn(guess);
    tries := tries + 1;
    if guess < secret then
      WriteLn('Too low.')
    else if guess > secret then
      WriteLn('Too high.')
  until guess = secret;
  WriteLn('Right, in ', tries, ' tries!')
end.
