program EggBoxes;
const
  size = 6;
var
  eggs, boxes, spare: integer;
begin
  writeln('Eggs collected today');
  readln(eggs);
  boxes = eggs div size;
  spare := eggs mod size;
  writeln('Full boxes: ', boxs);
  if spare = 0 then
    writeln('none')
  else
    writeln('Left over: ', spare);
end.
