"""Where the command departs from Typer's ways of parsing and of showing help."""

from collections import UserDict
from collections.abc import Callable
from typing import Any, ClassVar

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

Sections = dict[str, list[Callable[..., None] | typer.Typer]]


class Command(TyperCommand):
    """Shows arguments as their metavars spell them, without Python's types."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [param for param in self.params if isinstance(param, TyperArgument)]
        return ["[OPTIONS]", *(f"{a.metavar}" if a.required else f"[{a.metavar}]" for a in arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        params = self.get_params(ctx)
        arguments = [(p.metavar, p.help) for p in params if isinstance(p, TyperArgument) and p.help]
        options = [p.get_help_record(ctx) for p in params if not isinstance(p, TyperArgument)]
        for title, rows in (("Arguments", arguments), ("Options", options)):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


class _Subcommands(UserDict[str, Any]):
    """Each is built when it is looked up. Building them all takes longer than most of them run."""

    def __getitem__(self, name: str) -> Any:
        section, declared = self.data[name]
        parent = typer.Typer(rich_markup_mode=None)
        if isinstance(declared, typer.Typer):
            parent.add_typer(declared, rich_help_panel=section)
        else:
            parent.command(name, cls=Command, rich_help_panel=section)(declared)
        return typer.main.get_group(parent).commands[name]


class Root(TyperGroup):
    sections: ClassVar[Sections]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = _Subcommands(
            (str(each.info.name) if isinstance(each, typer.Typer) else each.__name__.rstrip("_"), (section, each))
            for section, declared in self.sections.items()
            for each in declared
        )

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Accepts the command's own options after a subcommand too, as in `cocite facts --json`."""
        takes_value = {name: not getattr(option, "is_flag", False) for option in self.params for name in option.opts}
        own, others = [], []
        words = iter(args)
        for word in words:
            if word == "--":
                others += [word, *words]
            elif word.partition("=")[0] in takes_value:
                own.append(word)
                if takes_value.get(word):
                    own.append(next(words, None) or ctx.fail(f"Option '{word}' needs a value."))
            else:
                others.append(word)
        return super().parse_args(ctx, own + others)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Lists subcommands by section. Typer's own panels would double the time that help takes."""
        width = max(map(len, self.commands))
        sections: dict[str, list[tuple[str, str]]] = {}
        for name, command in self.commands.items():
            row = (name.ljust(width), command.get_short_help_str(formatter.width))
            sections.setdefault(vars(command)["rich_help_panel"], []).append(row)
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)
