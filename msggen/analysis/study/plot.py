"""Each person's gain as a picture, which names nobody."""

from msggen.analysis.simulation.charts import check_plot, save_plot
from msggen.analysis.study.results import StudyReport

_GREY, _BLUE = "#59636e", "#0b5cad"


def plot_gains(report: StudyReport, file: str) -> None:
    check_plot(file)
    from matplotlib.figure import Figure

    given = (result.gain for result in report.by_user.values() if result.gain)
    gains = sorted(given, key=lambda gain: gain.seconds)
    figure = Figure(figsize=(8, min(3 + len(gains) / 8, 9)), dpi=150, layout="constrained")
    people, together = figure.subplots(2, sharex=True, height_ratios=(2 + len(gains) ** 0.5, 1.5))
    for axes, colour, rows in (
        (people, _GREY, gains),
        (together, _BLUE, [report.gain_for_others, report.pooled.gain]),
    ):
        for row, gain in enumerate(rows):
            if gain:
                axes.hlines(row, gain.low, gain.high, colour, alpha=0.6)
                axes.plot(gain.seconds, row, "o", color=colour, markersize=4)
        axes.axvline(0, color="black", linewidth=0.8)
        axes.grid(axis="x", alpha=0.3)
    left_out = (
        f"Set aside: {len(report.set_aside)}. "
        f"With too few pairs to draw: {len(report.by_user) - len(gains)}."
    )
    figure.suptitle("The gain from adapting, with 95% intervals")
    people.set_title(left_out, fontsize="small")
    people.set(yticks=[], ylabel=f"Each person ({len(gains)})", ylim=(-1, len(gains)))
    together.set_yticks([0, 1], ["Others like them", "These people"])
    together.set(xlabel="Seconds saved for each place", ylim=(-0.7, 1.7))
    save_plot(figure, file)
