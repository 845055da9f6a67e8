"""Certificates that name hosts, on servers that a Cluster or a Sentinel gives by address."""

import shutil

import pytest

from service.store import keys, queue
from service.store.database import Database, Unavailable
from tests.support.deployments import Cluster, Sentinel, Single, certificate
from tests.support.processes import eventually

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificates")


def write_everywhere(url):
    database = Database(url)
    return {database.write(p, "SET", keys.fence(p), 1) for p in keys.PARTITIONS}


@pytest.mark.parametrize("kind", [Single, Sentinel, Cluster])
def test_certificate_may_name_the_host_in_the_url(kind, tmp_path):
    with kind(tmp_path, tls=certificate(tmp_path, "DNS:localhost")) as deployment:
        by_name = deployment.url.replace("127.0.0.1", "localhost")
        assert write_everywhere(by_name) == {b"OK"}
        if kind is not Cluster:
            assert queue.connect(by_name).set("k", 1)
        with pytest.raises(Unavailable, match=r"certificate|refused"):
            write_everywhere(deployment.url)


def test_certificate_may_name_the_host_that_its_node_announces_and_no_other(tmp_path):
    (tmp_path / "named").mkdir()
    by_address, by_name = certificate(tmp_path), certificate(tmp_path / "named", "DNS:localhost")
    own_only = by_address.read_text()
    by_address.write_text(own_only + (tmp_path / "named/public.pem").read_text())
    with Cluster(tmp_path, tls=by_address) as cluster:
        seed, _, last = cluster.shards

        def announce(name):
            last.client.config_set("cluster-announce-hostname", name)
            eventually(lambda: name.encode() in seed.client.execute_command("CLUSTER", "NODES"))

        files = ("tls-cert-file", str(by_name), "tls-key-file", str(by_name))
        last.client.config_set(*files)
        announce("other.invalid")
        with pytest.raises(Unavailable, match=r"is for none of 127\.0\.0\.1, other\.invalid"):
            write_everywhere(cluster.url)

        announce("localhost")
        assert write_everywhere(cluster.url) == {b"OK"}

        # The right name is not enough without a trusted signature.
        by_address.write_text(own_only)
        with pytest.raises(Unavailable, match=r"self.signed"):
            write_everywhere(cluster.url)
