"""A whole web host: it points at words, times each answer in the browser, and learns.

It needs the extra `web`. Run `python examples/web_host.py [PORT]`, and open the address printed.
"""

import asyncio
import random
import sys
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from msggen import Agent, Error, Program
from msggen.web import STATIC, labels

PAGE = """<!doctype html><html lang="en"><title>msggen</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font-family: system-ui, sans-serif; max-width: 50em; margin: auto; padding: 0 1em">
<main><h1>Find the place</h1><msggen-message></msggen-message><p role="status"></p></main>
<script type="module">
  import "/static/msggen-message.js";
  const element = document.querySelector("msggen-message");
  async function send(answer) {
    const body = JSON.stringify({ answer, visible: element.visible });
    const reply = await (await fetch("/turn", { method: "POST", body })).json();
    document.querySelector("[role=status]").textContent = reply.note;
    if (!reply.message) return;
    element.labels = reply.labels;
    element.show(reply.message, reply.program);
    element.addEventListener("msggen-choose", (event) => send(event.detail), { once: true });
  }
  send(null);
</script>"""
program = Program.read(Path(__file__).with_name("mean.pas"))
agent = Agent(user="guest")  # For many people, give each an Agent on one Store.


def take_turn(answer, visible):
    if answer:
        target = agent.message(answer["id"]).references[0].span
        if not target.start <= answer["offset"] < target.end:
            return agent.rephrase(answer["id"], seconds=answer["seconds"]), "Not there. Try again."
        agent.observe(answer["id"], answer["seconds"])
    in_sight = visible and program.span(visible["start"], visible["end"])
    message = agent.say("Choose {}.", random.choice(program.tokens), visible=in_sight)
    return message, f"Yes, in {answer['seconds']:.1f} s." if answer else ""


async def turn(request):
    try:
        # An agent blocks while it searches and stores, so it runs in a thread.
        message, note = await asyncio.to_thread(take_turn, **await request.json())
    except (Error, KeyError, TypeError, ValueError) as error:
        return JSONResponse({"note": str(error)}, 400)
    shown = message.to_dict()
    del shown["references"]  # They hold the right answer.
    return JSONResponse(
        {"message": shown, "program": program.text, "labels": labels(agent.locale), "note": note}
    )


routes = [
    Route("/", lambda request: HTMLResponse(PAGE)),
    Route("/turn", turn, methods=["POST"]),
    Mount("/static", StaticFiles(directory=STATIC)),
]

if __name__ == "__main__":
    uvicorn.run(Starlette(routes=routes), port=int(sys.argv[1]) if sys.argv[1:] else 8000)
