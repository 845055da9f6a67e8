"""The operator's commands, run in the test's own process."""

import json
import os
from unittest.mock import patch

from click.testing import CliRunner

from service.cli.main import main


class Operator:
    def __init__(self, *where):
        self._where = where

    def run(self, *words, status=0, typed=None, piped=None):
        """`typed` comes from a terminal, and `piped` does not."""
        unset = dict.fromkeys(name for name in os.environ if name.startswith("CARDTABLE_"))
        words = [*map(str, (*words, *self._where))]
        with patch("service.cli.admin.command.at_terminal", return_value=typed is not None):
            done = CliRunner().invoke(main, words, typed or piped, unset, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    def ask(self, *words):
        return json.loads(self.run("admin", *words, "--json").stdout)
