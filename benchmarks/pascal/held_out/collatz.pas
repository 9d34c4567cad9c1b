program collatz;
var n, steps, peak : longint;
begin
    write('Start: '); readln(n);
    steps := 0; peak := n;
    while n <> 1 do begin
        if n mod 2 = 0 then n := n div 2
        else n := 3*n + 1;
        if n > peak then begin
            peak := n;
            writeln('new peak ', peak);
        end;
        steps := steps + 1;
    end;
    writeln(steps, ' steps, highest ', peak)
end.
