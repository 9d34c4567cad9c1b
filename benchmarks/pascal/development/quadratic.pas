Program Quadratic;
Uses Math;
Var
   a, b, c, delta : Real;
   x1, x2 : Real;
Begin
   WriteLn('Coefficients?');
   ReadLn(a, b, c);
   delta := Power(b, 2) - 4 * a * c;
   If delta < 0 Then
      WriteLn('No real roots')
   Else
      Begin
         x1 := (-b + Sqrt(delta)) / (2 * a);
         x2 := (-b - Sqrt(delta)) / (2 * a);
         WriteLn('Roots: ', Min(x1, x2):8:3, ' and ', Max(x1, x2):8:3);
         WriteLn('Rounded: ', Floor(x1), ', ', Ceil(x2));
      End;
   ReadLn;
End.
