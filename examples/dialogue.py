"""A small dialogue system that points at two mistakes and adapts to its user.

    python examples/dialogue.py

Answer with the place ("line 3, last word"), with "?" if you cannot find it, or with "quit".
"""

from rich.console import Console

from msggen import Agent, Error, Message, Program, Span, resolve

PROGRAM = Program("""\
program Greeting;
var
  name: string;
begin
  writeln('Hello, wolrd');
  readln(nmae);
  writeln('Goodbye, ', name)
end.
""")
REMARKS = [
    ("There is a spelling mistake at {}.", PROGRAM.find("wolrd")),
    ("Nothing is declared for {}.", PROGRAM.find("nmae")),
]
MOST_TRIES = 3


def point_out(agent: Agent, console: Console, template: str, target: Span) -> bool:
    """Say one remark until the user finds its place. False if they leave."""
    message = agent.say(template, target)
    for tries_left in reversed(range(MOST_TRIES)):
        console.print(message)
        answer = ask("Where? ")
        if answer == "quit":
            return False  # Leaving says nothing about the message, so it stays unobserved.
        if names_the_target(answer, message, console):
            agent.observe(message)  # the time since `say`
            console.print("Yes.\n")
            return True
        # A failure must be reported. The agent learns nothing from silence, so a person who cannot
        # see highlights would go on getting them.
        if tries_left:
            message = agent.rephrase(message)  # reports it as not understood, and tries again
        else:
            agent.observe(message, understood=False)
    console.print(f"It is at line {target.line}, column {target.column}.\n")
    return True


def names_the_target(answer: str, message: Message, console: Console) -> bool:
    if answer == "?":
        return False
    try:
        return resolve(PROGRAM, answer) == message.references[0].span
    except Error as error:
        console.out(str(error), highlight=False)
        return False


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
