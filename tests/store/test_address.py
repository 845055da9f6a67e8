import pytest

from service.store.address import parse, shown


def test_sentinel_url_keeps_the_two_passwords_apart():
    address = parse("rediss+sentinel://u:p%40ss@a,[::1]:7/games/2?sentinel_password=s")
    assert (address.kind, address.name, address.tls) == ("sentinel", "games", True)
    assert address.hosts == (("a", 26379), ("::1", 7))
    assert address.options == {"username": "u", "password": "p@ss", "db": 2}
    assert address.guide_options == {"username": None, "password": "s"}


def test_socket_path_is_percent_decoded():
    address = parse("unix://:p@/a%20b/%3F%FF.sock?db=1")
    assert address.hosts == (("/a b/?\udcff.sock", 0),)
    assert address.options == {"username": None, "password": "p", "db": 1}


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (":secret@localhost:6379", "must start with"),
        ("http://:secret@a", "must start with"),
        ("redis://:secret@a:1,b:2", "several hosts"),
        ("redis://:secret@a:99999", "name:port"),
        ("redis://:secret/secret@a", "percent-encoded"),
        ("redis://:secret#secret@a", "percent-encoded"),
        ("redis://:secret?secret=secret@a", "only parameters"),
        ("redis://a/one?password=secret@secret", "is a number"),
        ("redis://a?ssl_ca_certs=ca.pem", "only parameters"),
        ("rediss://a?ssl_cert_reqs=maybe", "required or none"),
        ("redis+sentinel://:secret@a:1", "primary's name"),
        ("redis+cluster://a/1", "only database 0"),
        ("unix://redis.sock", "absolute"),
    ],
)
def test_bad_url_names_its_fault_and_no_password(url, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        parse(url)
    assert "secret" not in f"{shown(url)} {raised.value}"
