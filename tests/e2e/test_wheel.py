import subprocess
import sys
import zipfile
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
