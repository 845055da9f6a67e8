"""docs/operations.md names all that is offered."""

import re
from pathlib import Path

from service.app.runtime import metrics
from service.cli.main import main

MANUAL = (Path(__file__).parents[2] / "docs/operations.md").read_text()
SERVERS = ("serve", "api", "worker")


def test_settings_table_has_every_flag_with_its_variable_and_its_commands():
    rows = re.findall(r"^\| `(--[\w-]+)` \| `(\w+)` \|.*\|([^|]*)\|$", MANUAL, re.MULTILINE)
    written = {
        (command, flag, variable)
        for flag, variable, others in rows
        for command in ("serve", *re.findall(r"\w+", others))
    }
    assert written == {
        (command, option.opts[0], option.envvar)
        for command in main.commands.keys() - {"arena"}
        for option in main.commands[command].params
        if option.param_type_name == "option" and (option.envvar or command in SERVERS)
    }


def test_metrics_table_has_every_metric():
    written = re.findall(r"^\| `cardtable_(\w+?)(?:_total)?` \|", MANUAL, re.MULTILINE)
    offered = (*metrics.COUNTERS, *metrics.HISTOGRAMS, *metrics.GAUGES)
    assert sorted(written) == sorted(metric.name for metric in offered)
