{ TP 8 : enregistrements et fichiers.
  On lit le stock du magasin dans une liste chainee,
  puis on ecrit un bon de commande pour ce qui manque. }
program FichierStock;
uses SysUtils;
const
  SEUIL = 5;
  TVA = 0.2;
type
  Article = record
    nom: string[20];
    prix: real;
    quantite: integer;
  end;
  Lien = ^Maillon;
  Maillon = record
    info: Article;
    suivant: Lien;
  end;
var
  tete: Lien;

procedure Charger(chemin: string; var liste: Lien);
var
  f: file of Article;
  m: Lien;
begin
  assign(f, chemin);
  reset(f);
  while not eof(f) do
  begin
    new(m);
    read(f, m^.info);
    m^.suivant := liste;
    liste := m;
  end;
  close(f);
end;

procedure Commander(liste: Lien);
var
  bon: text;
  total: real;
  manque: integer;
begin
  assign(bon, 'commande.txt');
  rewrite(bon);
  total := 0;
  while liste <> nil do
  begin
    with liste^.info do
      if quantite < SEUIL then
      begin
        manque := 2 * SEUIL - quantite;
        total := total + manque * prix;
        writeln(bon, nom:20, manque:4, prix:8:2);
      end;
    liste := liste^.suivant;
  end;
  writeln(bon, 'Total TTC : ', total * (1 + TVA):0:2);
  close(bon);
end;

begin
  tete := nil;
  if FileExists('stock.dat') then
  begin
    Charger('stock.dat', tete);
    Commander(tete);
  end
  else
    writeln('Fichier introuvable');
end.
