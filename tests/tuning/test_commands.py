"""The tuner as it is run. Only Nertz is compiled, for Rummy takes a minute more."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tuning.commands import main
from workers.bots.network import read_weights, weights_file

FITS = """
import sys
from tuning.commands import main

for seed, threads in ("11", "12", "21"):
    flags = f"--seed {seed} --threads {threads} --generations 2 --pairs 800".split()
    path = f"{sys.argv[1]}/{seed}{threads}"
    main(["fit", "nertz", *flags, "--weights", path], standalone_mode=False)
"""


def test_fit_depends_on_its_seed_and_not_on_its_threads(tmp_path):
    command = [sys.executable, "-c", FITS, tmp_path]
    subprocess.run(command, env={**os.environ, "NUMBA_OPT": "0"}, check=True)
    first, again, other = (read_weights(tmp_path / name) for name in ("11", "12", "21"))
    assert first == again
    assert first.networks != other.networks
    assert first.command == "python -m tuning fit nertz --seed 1 --generations 2 --pairs 800"
    shipped = read_weights(weights_file("nertz"))
    assert len(first.networks["play"][0].weights) == len(shipped.networks["play"][0].weights)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["fit", "nertz", "--weights", "no/such/file"], "cannot write no/such/file"),
        (["measure", "nertz", "--weights", "no/such/file"], "cannot read no/such/file"),
        (["measure", "nertz", "--weights", __file__], "does not hold weights for nertz"),
        (["measure", "nertz", "--weights", str(weights_file("rummy"))], "weights for nertz"),
        (["fit", "bridge"], "'bridge' is not one of"),
    ],
)
def test_bad_input_is_named_before_any_work(arguments, complaint):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code
    assert complaint in result.output
