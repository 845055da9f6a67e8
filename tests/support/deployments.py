"""Real Redis deployments on loopback, each with a password."""

import subprocess
from contextlib import suppress
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.cli import redis_program
from tests.support.processes import PATIENCE, eventually, free_port
from tests.support.relay import Relay

PASSWORD = "p@ss/w0rd?#%"
SENTINEL_PASSWORD = "watch&ward"
LOGIN = f":{quote(PASSWORD, safe='')}@"

_DATA = ['save ""', "appendonly yes", "appendfsync always", "repl-diskless-sync-delay 0"]


def certificate(folder, name="IP:127.0.0.1"):
    """The path of a self-signed certificate for one name, which also holds its key."""
    key, public, both = folder / "key.pem", folder / "public.pem", folder / "both.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj"
    command = [*request.split(), f"/O={name}", "-addext", f"subjectAltName={name}"]
    command += ["-keyout", key, "-out", public]
    subprocess.run(command, check=True, capture_output=True)
    both.write_text(key.read_text() + public.read_text())
    return both


class Server:
    def __init__(self, folder, lines, tls, password=PASSWORD, flags=()):
        self.port = free_port()
        folder = folder / str(self.port)
        folder.mkdir()
        lines = [
            "bind 127.0.0.1",
            f'dir "{folder}"',
            "logfile redis.log",
            f'requirepass "{password}"',
            *lines,
        ]
        secure = {}
        if tls:
            lines += ["port 0", f"tls-port {self.port}", "tls-replication yes", "tls-cluster yes"]
            lines += [f'tls-{kind}-file "{tls}"' for kind in ("cert", "key", "ca-cert")]
            secure = {"ssl": True, "ssl_ca_certs": str(tls), "ssl_certfile": str(tls)}
            secure["ssl_check_hostname"] = False
        else:
            lines.append(f"port {self.port}")
        (folder / "redis.conf").write_text("\n".join(lines) + "\n")
        self._command = [redis_program.provide(), folder / "redis.conf", *flags]
        self.client = redis.Redis(
            "127.0.0.1",
            self.port,
            password=password,
            protocol=2,
            retry=Retry(NoBackoff(), 1),
            socket_timeout=PATIENCE,
            **secure,
        )
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        eventually(self._answers)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, "Redis did not start"
        with suppress(redis.RedisError):
            return self.client.ping()
        return False


class Deployment:
    """`url` is for the games, and `flags` is all that `cardtable serve` needs."""

    def __init__(self, folder, tls=None):
        self._folder, self._tls = folder, tls
        self.servers = []
        self.queue_url = None
        try:
            self._build()
        except BaseException:
            self.__exit__()
            raise

    @property
    def flags(self):
        queue = ["--queue-url", self.queue_url] if self.queue_url else []
        return ["--redis-url", self.url, *queue]

    @property
    def data_servers(self):
        return [server for server in self.servers if server not in getattr(self, "sentinels", ())]

    def _add(self, lines, **options):
        self.servers.append(Server(self._folder, lines, self._tls, **options))
        return self.servers[-1]

    def _url(self, kind, ports, path="", query=()):
        hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
        if self._tls:
            query = [
                *query,
                *(f"ssl_{n}={quote(str(self._tls))}" for n in ("ca_certs", "certfile")),
            ]
        scheme = "rediss" if self._tls else "redis"
        return f"{scheme}{kind}://{LOGIN}{hosts}{path}?{'&'.join(query)}".rstrip("?")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()


class Single(Deployment):
    def _build(self):
        self.primary = self._add(_DATA)
        self.url = self._url("", [self.primary.port], "/3")


class OneAddress(Deployment):
    """A primary and its replica behind a relay, as a hosted Redis has them."""

    _front = None

    def _build(self):
        lines = [*_DATA, f'masterauth "{PASSWORD}"']
        self.primary = self._add(lines)
        self.replica = self._add([*lines, f"replicaof 127.0.0.1 {self.primary.port}"])
        eventually(self._replica_confirms)
        self._front = Relay(self.primary.port)
        self.url = self._url("", [self._front.port])

    def switch(self, *, follows):
        """Loses no write, and closes no connection. The demoted server either follows the new
        primary, or cannot log in to it and so keeps stale data.
        """
        old, new = self.primary, self.replica
        old.client.config_set("min-replicas-to-write", 9)
        end = old.client.info()["master_repl_offset"]
        eventually(lambda: new.client.info()["slave_repl_offset"] >= end)
        new.client.replicaof("NO", "ONE")
        if not follows:
            old.client.config_set("masterauth", "wrong")
        old.client.replicaof("127.0.0.1", new.port)
        self.primary, self.replica = new, old

    def move_address(self):
        self._front.lead_to(self.primary.port)

    def _replica_confirms(self):
        batch = self.primary.client.pipeline(transaction=False)
        return batch.set("probe", 1).wait(1, 100).execute()[1]

    def __exit__(self, *_):
        if self._front:
            self._front.__exit__()
        super().__exit__()


class Sentinel(Deployment):
    """A primary, two replicas and three Sentinels. The URL also names a Sentinel that is gone."""

    def _build(self):
        lines = [*_DATA, f'masterauth "{PASSWORD}"']
        self.primary = self._add(lines)
        lines.append(f"replicaof 127.0.0.1 {self.primary.port}")
        self.replicas = [self._add(lines) for _ in range(2)]
        for replica in self.replicas:
            eventually(lambda r=replica: r.client.info()["master_link_status"] == "up")
        eventually(self._replicas_confirm)
        watch = [
            f"sentinel monitor games 127.0.0.1 {self.primary.port} 2",
            f'sentinel auth-pass games "{PASSWORD}"',
            "sentinel failover-timeout games 30000",
        ]
        self.sentinels = [
            self._add(watch, password=SENTINEL_PASSWORD, flags=["--sentinel"]) for _ in range(3)
        ]
        ports = [free_port(), *(sentinel.port for sentinel in self.sentinels)]
        query = [f"sentinel_password={quote(SENTINEL_PASSWORD)}"]
        self.url = self._url("+sentinel", ports, "/games/2", query)

    def await_sentinels(self):
        """Until they know each other and the replicas."""
        for sentinel in self.sentinels:
            eventually(lambda s=sentinel: self._state(s)["num-other-sentinels"] == 2)
            eventually(lambda s=sentinel: self._state(s)["num-slaves"] == 2)

    def fail_over(self):
        """Kill the primary, and return once the Sentinels have all named another."""
        self.await_sentinels()
        self.primary.kill()
        # Waiting for them to notice would take 30 s. With less patience, a busy machine makes
        # them fail over a second time, away from the server that a test takes for the primary.
        eventually(self._begin_failover)
        for sentinel in self.sentinels:
            eventually(lambda s=sentinel: self._state(s)["port"] != self.primary.port)
        port = self._state(self.sentinels[0])["port"]
        [self.primary] = [replica for replica in self.replicas if replica.port == port]
        self.replicas.remove(self.primary)
        eventually(self._replicas_confirm)

    def _replicas_confirm(self):
        batch = self.primary.client.pipeline(transaction=False)
        return batch.set("probe", 1).wait(len(self.replicas), 100).execute()[1] >= len(
            self.replicas
        )

    def _begin_failover(self):
        with suppress(redis.ResponseError):  # It has not yet heard from a replica.
            return self.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", "games")
        return False

    def _state(self, sentinel):
        return sentinel.client.sentinel_masters()["games"]


class Cluster(Deployment):
    """Three primaries, and a single Redis for the queue. The URL names only one of the three."""

    def _build(self):
        buses = [free_port() for _ in range(3)]
        lines = [*_DATA, "cluster-enabled yes", "cluster-require-full-coverage no"]
        self.shards = [self._add([*lines, f"cluster-port {bus}"]) for bus in buses]
        for number, shard in enumerate(self.shards):
            slots = 16384 * number // 3, 16384 * (number + 1) // 3 - 1
            shard.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            shard.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for shard in self.shards:
            for other, bus in zip(self.shards, buses, strict=True):
                shard.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        for shard in self.shards:
            eventually(lambda s=shard: self._is_whole(s))
        self.url = self._url("+cluster", [self.shards[0].port])
        self.queue_url = self._url("", [self._add(['save ""']).port])

    def _is_whole(self, shard):
        info = shard.client.execute_command("CLUSTER", "INFO")
        return b"cluster_state:ok" in info and b"cluster_slots_ok:16384" in info
