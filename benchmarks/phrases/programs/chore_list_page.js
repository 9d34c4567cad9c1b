const form = document.querySelector("#chore-form");
const input = document.querySelector("#chore");
const list = document.querySelector("ul");
let chores = JSON.parse(localStorage.getItem("chores")) || [];

function save() {
  localStorage.setItem("chores", JSON.stringify(chores));
}

function render() {
  list.innerHTML = "";
  chores.forEach((chore, index) => {
    const li = document.createElement("li");
    li.textContent = chore.text;
    if (chore.done) li.classList.add("done");
    li.onclick = () => { chore.done = !chore.done; save(); render(); };
    li.ondblclick = () => { chores.splice(index, 1); save(); render(); };
    list.appendChild(li);
  });
  const left = chores.filter(c => !c.done).length;
  document.title = `${left} left`;
}

form.addEventListener("submit", event => {
  event.preventDefault();
  const text = input.value.trim();
  if (text === "") return;
  chores.push({ text, done: false });
  input.value = "";
  save(); render();
});

render();
