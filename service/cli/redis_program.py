"""Finding a real Redis server program, or getting one.

`python -m service.cli.redis_program` is how `make` provides one: it may also use the system's
package manager, which `cardtable serve` only ever names.
"""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import click
from platformdirs import user_cache_path

_NAMES = ("redis-server", "valkey-server")
_CONDAS = ("micromamba", "mamba", "conda")
_SYSTEM_COMMANDS = {
    "brew": "brew install redis",
    "apt-get": "{sudo}apt-get update && {sudo}apt-get install -y redis-server",
    "dnf": "{sudo}dnf install -y valkey",
    "pacman": "{sudo}pacman -S --noconfirm valkey",
    "zypper": "{sudo}zypper install -y redis",
    "apk": "{sudo}apk add redis",
}


def provide() -> str:
    """The path of Redis or Valkey 7.0 or later. Raises one line that says what to install."""
    if program := _find() or _install_from_conda_forge():
        return program
    command = _system_command()
    advice = f"Install it with: {command}" if command else "Install it, or micromamba to fetch it."
    raise click.ClickException(f"No Redis 7.0 or later was found. {advice}")


def _own_prefix() -> Path:
    return user_cache_path("cardtable") / "redis"


def _find() -> str | None:
    places = [*map(shutil.which, _NAMES), shutil.which("redis-server", path=_own_prefix() / "bin")]
    return next((program for program in places if program and _is_recent(program)), None)


def _is_recent(program: str) -> bool:
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
    except OSError:
        return False
    major = re.search(rb"v=(\d+)\.", banner)
    return major is not None and int(major[1]) >= 7


def _install_from_conda_forge() -> str | None:
    conda = next(filter(shutil.which, _CONDAS), None)
    if conda is None:
        return None
    prefix = _own_prefix()
    click.echo(f"Installing conda-forge's redis-server into {prefix} with {conda}.", err=True)
    channel = ["--override-channels", "-c", "conda-forge"]
    command = [conda, "create", "-y", "-q", "-p", str(prefix), *channel, "redis-server>=7"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        reason = (done.stderr or done.stdout).strip().rpartition("\n")[2]
        click.echo(f"{shlex.join(command)} failed: {reason}", err=True)
    return _find()


def _system_command() -> str | None:
    manager = next(filter(shutil.which, _SYSTEM_COMMANDS), None)
    sudo = "sudo " if os.geteuid() else ""
    return _SYSTEM_COMMANDS[manager].format(sudo=sudo) if manager else None


@click.command()
def _provide_by_any_means() -> None:
    if not (_find() or _install_from_conda_forge()) and (command := _system_command()):
        click.echo(f"Installing Redis: {command}", err=True)
        subprocess.run(command, shell=True, check=False)
    provide()


if __name__ == "__main__":
    _provide_by_any_means()
