from pathlib import Path

from click.testing import CliRunner

from service.cli.main import main


def arena(words, **environment):
    return CliRunner().invoke(main, ["arena", *words.split()], env=environment)


def with_bot(source, words="nertz mine:choose normal --games 2"):
    Path("mine.py").write_text(source)
    return arena(words)
