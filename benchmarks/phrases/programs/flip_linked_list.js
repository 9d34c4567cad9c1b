class ListNode {
  constructor(value) {
    this.value = value;
    this.next = null;
  }
}

// Builds the list from the back, so that the order is kept
function fromArray(items) {
  let head = null;
  for (let index = items.length - 1; index >= 0; index--) {
    const node = new ListNode(items[index]);
    node.next = head;
    head = node;
  }
  return head;
}

function reverse(head) {
  let previous = null;
  let current = head;
  while (current !== null) {
    const following = current.next; // remember it before we cut the link
    current.next = previous;
    previous = current;
    current = following;
  }
  return previous;
}

function show(head) {
  const parts = [];
  for (let node = head; node; node = node.next) {
    parts.push(node.value);
  }
  console.log(parts.length > 0 ? parts.join(" -> ") : "(empty)");
}

let colours = fromArray(["red", "green", "blue", "yellow"]);
show(colours);
colours = reverse(colours);
show(colours);
