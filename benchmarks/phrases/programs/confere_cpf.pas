program ConfereCPF;
var
  entrada, cpf: string;
  k: integer;

{ calcula um digito verificador }
function Digito(s: string; tam: integer): integer;
var
  j, soma, resto: integer;
begin
  soma := 0;
  for j := 1 to tam do
    soma := soma + (ord(s[j]) - ord('0')) * (tam + 2 - j);
  resto := soma mod 11;
  if resto < 2 then
    Digito := 0
  else
    Digito := 11 - resto;
end;

begin
  write('Digite o CPF: ');
  readln(entrada);
  cpf := '';
  for k := 1 to length(entrada) do
    if (entrada[k] >= '0') and (entrada[k] <= '9') then
      cpf := cpf + entrada[k];
  if length(cpf) <> 11 then
  begin
    writeln('Tamanho errado');
    halt;
  end;
  if (Digito(cpf, 9) = ord(cpf[10]) - 48) and
     (Digito(cpf, 10) = ord(cpf[11]) - 48) then
    writeln('CPF valido')
  else
    writeln('CPF invalido');
end.
