program change;
var amount,coins,i:integer;
value:array[1..4] of integer;
begin
value[1]:=50;value[2]:=20;value[3]:=5;value[4]:=1;
writeln('amount?');
readln(amount);
for i:=1 to 4 do
begin
coins:=amount div value[i];
amount:=amount mod value[i];
if coins>0 then writeln(coins,' x ',value[i]);
end;
readln;
end.
