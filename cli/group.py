"""The click group over the table of commands."""

from collections.abc import Mapping
from importlib import import_module

import click

from lorelaw import __version__
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.suggestions import suggest

Sections = Mapping[str, Mapping[str, tuple[str, str]]]
"""Under each heading, each command's `module:function` and its line of help."""


class _LazyGroup(click.Group):
    def __init__(self, sections: Sections) -> None:
        super().__init__(
            "lorelaw",
            help="Game rules that a language model cannot break: written, proved, then executed.",
            epilog="Begin with `lorelaw demo`. Every command has --help.",
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )
        self._sections = sections
        self._targets = {name: target for table in sections.values() for name, (target, _) in table.items()}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._targets)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._targets:
            if ctx.resilient_parsing:
                return None
            raise self._unknown(cmd_name)
        module, _, function = self._targets[cmd_name].partition(":")
        found = getattr(import_module(f"lorelaw.cli.{module}"), function)
        command: click.Command = found if isinstance(found, click.Command) else found(cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, table in self._sections.items():
            with formatter.section(heading):
                formatter.write_dl([(name, summary) for name, (_, summary) in table.items()])

    def _unknown(self, name: str) -> LorelawError:
        hint = suggest(name, self._targets, "`lorelaw --help` lists the commands.")
        return LorelawError("INVALID_INPUT", f"There is no command `{name}`.", hint=hint)


def invoke(sections: Sections, words: list[str]) -> int:
    """Runs the command that `words` name. It returns its exit status, or `None` for success."""
    group = click.version_option(__version__, message="lorelaw %(version)s")(_LazyGroup(sections))
    try:
        status: int | None = group.main(words or ["--help"], "lorelaw", standalone_mode=False)
    except click.Abort as problem:
        raise KeyboardInterrupt from problem
    except click.ClickException as problem:
        context = problem.ctx if isinstance(problem, click.UsageError) else None
        hint = _usage(context) if context else "Add --help to see the usage."
        raise LorelawError("INVALID_INPUT", problem.format_message(), hint=hint) from problem
    return status or 0


def _usage(context: click.Context) -> str:
    """A usage hint that lists the command's arguments and options."""
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    records = (param.get_help_record(context) for param in command.params if isinstance(param, click.Option))
    options = "; ".join(record[0] for record in records if record)
    return f"Usage: {usage}.{f' Options: {options}.' if options else ''} Add --help for more."
