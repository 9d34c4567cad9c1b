// who pays what for pizza night
const menu = { margherita: 8, pepperoni: 10, veggie: 9 };
const friends = ["Mia", "Tom", "Zara"];
let order = [];

function addPizza(kind, size) {
  if (menu[kind] === undefined) {
    console.log("No such pizza: " + kind);
    return;
  }
  let price = menu[kind];
  switch (size) {
    case "small":
      price -= 2;
      break;
    case "large":
      price += 3;
      break;
  }
  order.push({ kind: kind, price: price });
}

function bill() {
  let total = 0;
  for (let i = 0; i < order.length; i++) {
    total += order[i].price;
  }
  const delivery = total >= 25 ? 0 : 4;
  return total + delivery;
}

addPizza("pepperoni", "large");
addPizza("veggie", "small");
addPizza("hawaiian", "large");

const share = Math.ceil(bill() / friends.length);
friends.forEach((f) => {
  console.log(`${f} pays ${share}`);
});
console.log("Tip:", share * friends.length - bill());
