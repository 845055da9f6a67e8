import re

import yaml

from tests.deploy.programs import ROOT


def test_the_image_has_the_redis_that_writes_the_backups_of_compose():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    copied = re.search(r"^ARG REDIS_IMAGE=(.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert copied[1] == services["redis"]["image"]
    # Volumes that Redis 8 wrote exist, and no earlier Redis opens them.
    assert int(re.match(r"redis:(\d+)", copied[1])[1]) >= 8
