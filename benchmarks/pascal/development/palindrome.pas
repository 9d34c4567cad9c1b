var
	texto, limpio: string;
	i: integer;
	esIgual: boolean;
begin
	// ¿Se lee igual al revés?
	write('Escribí una oración: ');
	readln(texto);
	limpio := '';
	for i := 1 to length(texto) do
		if texto[i] in ['a'..'z', 'A'..'Z'] then
			limpio := limpio + upcase(texto[i]);
	esIgual := true;
	i := 1;
	while esIgual and (i <= length(limpio) div 2) do begin
		esIgual := limpio[i] = limpio[length(limpio) - i + 1];
		i += 1;
	end;
	if esIgual then begin
		writeln('Sí, es un palíndromo');
	end else begin
		writeln('No lo es');
		writeln(copy(limpio, 1, i), '...');
	end;
end.
