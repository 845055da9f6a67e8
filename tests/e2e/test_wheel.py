import ast
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_of_the_packages_and_nothing_else(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    packed = set(zipfile.ZipFile(wheel).namelist())

    sources = {
        path.relative_to(ROOT).as_posix()
        for package in ("service", "workers")
        for path in (ROOT / package).rglob("[!.]*")
        if path.is_file() and path.suffix != ".pyc"
    }
    metadata = {name for name in packed if ".dist-info/" in name}
    assert packed - metadata == sources
    assert {name.rpartition("/")[2] for name in metadata} >= {"LICENSE", "entry_points.txt"}


def test_every_library_that_is_imported_is_declared_with_a_lower_bound():
    imported = set()
    for path in (*ROOT.glob("service/**/*.py"), *ROOT.glob("workers/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    libraries = imported - sys.stdlib_module_names - {"service", "workers"}
    owners = packages_distributions()
    needed = {owners[name][0].lower().replace("_", "-") for name in libraries}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    bounded = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"] if ">=" in each}
    assert "flask" in needed
    assert needed - bounded == set()
