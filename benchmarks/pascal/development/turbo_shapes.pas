{$mode tp}
program Shapes;
type
  Kind = (Circle, Rectangle);
  Shape = record
    name: string[12];
    case form: Kind of
      Circle: (radius: real);
      Rectangle: (width, height: real)
  end;
  Measure = function(s: Shape): real;
const
  Bell = ^G;
  Square: Shape = (name: 'square'; form: Rectangle; width: 2; height: 2);
var
  chosen: Measure;
  digits: string;
  code, size: integer;

procedure Show(s: Shape; f: Measure); forward;

function Area(s: Shape): real; far;
begin
  case s.form of
    Circle: Area := Pi * Sqr(s.radius);
    Rectangle: Area := s.width * s.height;
  end;
end;

procedure Show;
begin
  Str(f(s):0:2, digits);
  Writeln(s.name, ': ', digits, Bell);
end;

begin
  chosen := Area;
  Show(Square, chosen);
  Show(Square, Area);
  Val('12', size, code);
  Writeln(Hi(size), Lo(size), $FF, #13#10'end');
end.
