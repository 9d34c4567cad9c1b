program Primes;

var
  limit, candidate, found: longint;

function IsPrime(n: longint): boolean;
var
  divisor: longint;
begin
  IsPrime := n > 1;
  divisor := 2;
  while sqr(divisor) <= n do
  begin
    if n mod divisor = 0 then
    begin
      IsPrime := false;
      exit;
    end;
    divisor := divisor + 1;
  end;
end;

function Gcd(a, b: longint): longint;
begin
  if b = 0 then Gcd := a else Gcd := Gcd(b, a mod b);
end;

begin
  (* list the primes up to a limit *)
  readln(limit);
  found := 0;
  for candidate := 2 to limit do
    if IsPrime(candidate) and not (candidate = 13) then
    begin
      write(candidate, ' ');
      found := found + 1;
    end;
  writeln;
  writeln(found, ' primes; gcd ', Gcd(limit, found));
end.
