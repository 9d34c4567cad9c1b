"""A small dialogue system that points at two mistakes, talks about them and adapts to its user.

    python examples/dialogue.py

Answer as you would to a person: "where?", "you mean the last word?", "got it". "quit" leaves.
"""

from rich.console import Console

from msggen import Agent, Program, Reply, Span

PROGRAM = Program("""\
program Greeting;
var
  name: string;
begin
  writeln('Hello, wolrd');
  readln(name); if name = '' then halt; else
    writeln('Goodbye, ', name)
end.
""")
REMARKS = [
    ("There is a spelling mistake in {}.", PROGRAM.find("wolrd")),
    ("{} must go.", PROGRAM.at(6, 39)),
]
MOST_TRIES = 3


def point_out(agent: Agent, console: Console, template: str, target: Span) -> bool:
    """Say one remark until the user finds its place. False if they leave."""
    message, tries = agent.say(template, target), 1
    console.print(message)
    while (answer := ask("> ")) != "quit":
        reply = agent.interpret(message, answer)
        if reply.intent == "found" or reply.is_target:
            agent.observe(message)  # the time since `say`
            console.print("Yes.\n")
            return True
        if reply.span and reply.span.start <= target.start and target.end <= reply.span.end:
            console.print("It is in there. Where exactly?")  # as after "line 5?"
        elif reply.intent == "other" or reply.candidates:
            console.print(question_for(reply))
        elif tries < MOST_TRIES:
            # This reports the failure. The agent learns nothing from silence, so a person who
            # cannot see highlights would otherwise go on getting them.
            message, tries = agent.rephrase(message), tries + 1
            if reply.intent == "place":
                console.print("No, not there.")
            console.print(message)
        else:
            agent.observe(message, understood=False)
            console.print(f"It is at line {target.line}, column {target.column}.\n")
            return True
    return False  # Leaving says nothing about the message, so it stays unobserved.


def question_for(reply: Reply) -> str:
    if reply.candidates:
        places = " or ".join(f"{place.line}:{place.column}" for place in reply.candidates[:3])
        return f"Do you mean the place at {places}?"
    return 'Tell me the place, or say "where?" or "got it".'


def ask(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except (EOFError, KeyboardInterrupt):
        return "quit"


def main() -> None:
    console = Console()
    with Agent(user="guest") as agent:  # add store="dialogue.db" to remember the user
        for template, target in REMARKS:
            if not point_out(agent, console, template, target):
                break
        console.print(f"Noticing a highlight now costs {agent.costs['mark_highlight']:.2f} s.")


if __name__ == "__main__":
    main()
