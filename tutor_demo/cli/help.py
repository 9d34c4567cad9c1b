"""A command's `--help`, in the locale that is current when it is shown."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from tutor_demo.locales import Sentence, tr


class DescribedOption(click.Option):
    def __init__(self, *names: Any, help: Sentence, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self._description = help

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record, text = super().get_help_record(ctx), self._description()
        if self.show_default:
            text += " " + tr("[default: {value}]", value=self.default)
        return record and (record[0], text)


option: Callable[..., Callable[[Any], Any]] = partial(click.option, cls=DescribedOption)
_HELP_OPTION = click.help_option(
    "-h", "--help", cls=DescribedOption, help=Sentence("Show this help.")
)


class DescribedCommand(click.Command):
    """Each of `about` is a paragraph."""

    def __init__(
        self, *name: Any, about: Sequence[Sentence], examples: Sequence[str], **settings: Any
    ) -> None:
        super().__init__(*name, **settings)
        self._about, self._examples = about, examples
        _HELP_OPTION(self)

    def get_help_option(self, ctx: click.Context) -> None:
        """The command has its own."""

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.options_metavar = tr("[OPTIONS]")
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, tr("Usage:") + " ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for paragraph in self._about:
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(paragraph())

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(tr("Examples")):
            formatter.write("".join(f"  {example}\n" for example in self._examples))
        options = [each for each in self.params if isinstance(each, click.Option)]
        with formatter.section(tr("Options")):
            formatter.write_dl([row for each in options if (row := each.get_help_record(ctx))])
