program hw;
begin
  writeln('Hello, wolrd');
end.
