program BodyMass;

const
  Thin = 18.5;
  Heavy = 25;

var
  weight, height, index: real;
  age: integer;
  answer: char;

begin
  writeln('Let''s work out your index');
  write('Weight in kg: ');
  readln(weight);
  write('Height in m: ');
  readln(height);
  write('Age and sport (y/n): ');
  readln(age, answer);
  index := weight / (height * height);
  { compare with the usual limits }
  if (index >= Thin) and (index <= Heavy) then
    writeln('Fine: ', index:4:1)
  else if index < Thin then
    writeln('Below the range')
  else
    writeln('Above the range');
  if (age > 60) or (answer = 'n') then
    writeln('Walk ', age div 10, ' km a week');
end.
