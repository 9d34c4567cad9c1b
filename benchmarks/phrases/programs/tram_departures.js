// show the next trams from one stop
async function showTrams(stop) {
  const board = document.getElementById("board");
  try {
    const res = await fetch("/api/trams?stop=" + encodeURIComponent(stop));
    if (!res.ok) throw new Error("status " + res.status);
    const trams = await res.json();
    trams.sort((a, b) => a.due - b.due);
    let text = "";
    for (const tram of trams.slice(0, 4)) {
      const mins = Math.round((tram.due - Date.now()) / 60000;
      text += tram.route + " " + (mins < 1 ? "now" : mins + " min") + "\n";
    }
    board.textContent = text;
  } catch (err) {
    board.textContent = "No live times"; console.error(err);
  }
}

showTrams("Market Street");
setInterval(() => showTrams("Market Street"), 30000);
