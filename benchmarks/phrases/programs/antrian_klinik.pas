{ Praktikum Struktur Data, Modul 4
  Antrian pasien klinik dengan senarai berantai.
  Pasien darurat masuk di depan, pasien biasa di belakang. }
program AntrianKlinik;

type
  PSimpul = ^TSimpul;
  TSimpul = record
    nama: string[30];
    umur: integer;
    lanjut: PSimpul;
  end;

var
  depan, belakang: PSimpul;
  pilihan, usia: integer;
  masukan: string;

procedure Tambah(nama: string; umur: integer; darurat: boolean);
var
  baru: PSimpul;
begin
  new(baru);
  baru^.nama := nama;
  baru^.umur := umur;
  baru^.lanjut := nil;
  if depan = nil then
  begin
    depan := baru;
    belakang := baru;
  end
  else if darurat then
  begin
    baru^.lanjut := depan;
    depan := baru;
  end
  else
  begin
    belakang^.lanjut := baru;
    belakang := baru;
  end;
end;

procedure Panggil;
var
  hapus: PSimpul;
begin
  if depan = nil then
    writeln('Antrian kosong')
  else
  begin
    hapus := depan;
    writeln('Silakan masuk: ', hapus^.nama);
    depan := depan^.lanjut;
    if depan = nil then belakang := nil;
    dispose(hapus);
  end;
end;

function Jumlah(p: PSimpul): integer;
begin
  if p = nil then Jumlah := 0
  else Jumlah := 1 + Jumlah(p^.lanjut);
end;

begin
  depan := nil;
  belakang := nil;
  repeat
    write('1=daftar 2=panggil 3=jumlah 0=keluar: ');
    readln(pilihan);
    case pilihan of
      1: begin
           readln(masukan);
           readln(usia);
           Tambah(masukan, usia, usia >= 70);  { lansia didahulukan }
         end;
      2: Panggil;
      3: writeln('Menunggu: ', Jumlah(depan), ' orang');
    end;
  until pilihan = 0;
end.
