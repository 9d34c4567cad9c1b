program SearchTree;

type
	Link = ^Node;
	Node = record
		key: integer;
		left, right: Link;
	end;

var
	root: Link;
	i: integer;

procedure Add(var place: Link; value: integer);
begin
	if place = nil then
	begin
		new(place);
		with place^ do
		begin
			key := value;
			left := nil;
			right := nil;
		end;
	end
	else if value < place^.key then
		Add(place^.left, value)
	else
		Add(place^.right, value);
end;

procedure Walk(place: Link);
begin
	if place <> nil then
	begin
		Walk(place^.left);
		write(place^.key:4);
		Walk(place^.right);
	end;
end;

begin
	root := nil;
	for i := 1 to 20 do
		Add(root, random(100));
	Walk(root);
end.
