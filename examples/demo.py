"""The paper's example, then two simulated listeners who end up with different messages.

python examples/demo.py
"""

from rich.console import Console
from rich.text import Text

from msggen import Agent, Message, Program, references
from msggen.analysis.listeners import make_listener
from msggen.analysis.simulation.prompts import make_prompts, sample_programs
from msggen.analysis.simulation.sessions import AgentPlayer, Scenario, session

HELLO = Program("program hw;\nbegin\n  writeln('Hello, wolrd');\nend.\n")
TEMPLATE = "There is something wrong with {}."
LISTENERS = {"typical": "A typical listener", "magnifier": "A listener with a screen magnifier"}
MESSAGES = 60


def show_the_papers_example(console: Console) -> None:
    console.rule("The example of Abe, Biermann and Long (2003), Appendix A.2")
    steps = [("line", "ordinal"), ("word", "highlight")]
    reference = next(
        found
        for found in references(HELLO.find("wolrd"), grammar="basic")
        if [(step.noun, step.selector) for step in found.steps] == steps
    )
    console.print(Message("example", TEMPLATE, [reference]))
    marks = (
        f"{m.style} on {m.span.text!r} at {m.span.line}:{m.span.column}" for m in reference.marks
    )
    features = (f"{name} {value:.3g}" for name, value in reference.features.items())
    console.print(Text(f"\nMarks: {', '.join(marks)}\nFeatures: {', '.join(features)}\n"))


def show_two_listeners(console: Console) -> None:
    console.rule("Two simulated listeners, who tell msggen nothing but how long they take")
    prompts, target = make_prompts(MESSAGES), sample_programs()[-1].find("total", nth=4)
    console.print("At first, both get this message:\n", style="bold")
    console.print(Agent(seed=0).say(TEMPLATE, target))
    for kind, who in LISTENERS.items():
        agent, listener = Agent(seed=0), make_listener(kind, seed=1)
        first = listener.seconds(agent.candidates(target)[0])
        session(AgentPlayer(agent), prompts, Scenario(messages=MESSAGES), kind, seed=1)
        message = agent.say(TEMPLATE, target)
        console.print(Text(f"\n{who}, after {MESSAGES} messages:\n", "bold"))
        console.print(message)
        now = listener.seconds(message.references[0])
        console.print(
            Text(f"They find it in {now:.1f} s. The first message took them {first:.1f} s.")
        )


def main() -> None:
    console = Console()
    show_the_papers_example(console)
    show_two_listeners(console)


if __name__ == "__main__":
    main()
