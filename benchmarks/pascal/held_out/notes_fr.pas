program notes;
(* Moyenne d'une classe, élève par élève *)
const NB = 5;
type eleve = record
       nom : string[25];
       note : real;
       absent : boolean
     end;
var classe : array[1..NB] of eleve;
    i, presents : integer;
    somme : real;
begin
  somme := 0;
  presents := 0;
  for i := 1 to NB do
  begin
    write('Nom de l''élève ', i, ' : ');
    readln(classe[i].nom);
    readln(classe[i].note);
    classe[i].absent := classe[i].note < 0;
    if not classe[i].absent then
    begin
      somme := somme + classe[i].note;
      presents := presents + 1
    end
  end;
  if presents > 0 then
    writeln('Moyenne générale : ', somme / presents : 5 : 2)
end.
