program Mean;
var total, count: integer;
begin
  readln(total, count);
  write('Mean: '); if count > 0 then write(total div count); else write('none');
end.
