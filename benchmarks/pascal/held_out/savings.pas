program Savings;
{$mode delphi}
uses SysUtils;

type
  TAccount = record
    Owner: string;
    Balance: Currency;
  end;

procedure Deposit(var Account: TAccount; Sum: Currency); overload;
begin
  if Sum <= 0 then
    raise Exception.Create('Nothing to pay in');
  Account.Balance := Account.Balance + Sum;
end;

procedure Deposit(var Account: TAccount; const Sum: string); overload;
begin
  Deposit(Account, StrToFloat(Sum));
end;

var
  Mine: TAccount;
  History: array of Double;
  Year: Integer;
begin
  Mine.Owner := 'Zoë';
  SetLength(History, 10);
  try
    Deposit(Mine, '100');
    for Year := 0 to 9 do
    begin
      Deposit(Mine, Mine.Balance * 0.03);
      History[Year] := Mine.Balance;
    end;
  except
    on Problem: Exception do
      WriteLn(Problem.Message);
  end;
  WriteLn(Format('%s has %.2f', [Mine.Owner, History[High(History)]]));
end.
