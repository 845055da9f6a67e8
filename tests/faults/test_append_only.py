import click
import pytest

from service.cli import append_only

SET = b"*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$4\r\n\r\n*1\r\n"
TRANSACTION = b"*1\r\n$5\r\nMULTI\r\n" + SET * 2 + b"*1\r\n$4\r\nexec\r\n"
WHOLE = SET + TRANSACTION


@pytest.fixture
def file(tmp_path):
    folder = tmp_path / append_only.FOLDER
    folder.mkdir()
    (folder / append_only.MANIFEST).write_text(
        "file base seq 1 type b\nfile older seq 1 type i\nfile last seq 2 type i startoffset 9\n"
    )
    return folder / "last"


def test_write_that_is_cut_off_at_any_byte_goes_as_a_whole_and_is_kept(tmp_path, file):
    cuts = [TRANSACTION[:end] for end in range(1, len(TRANSACTION))]
    for tail in [*cuts, bytes(4096), b"\xffrubbish\r\n*2\r\n$1"]:
        file.write_bytes(WHOLE + tail)
        assert append_only.mend(tmp_path)
        assert file.read_bytes() == WHOLE
        [copy] = tmp_path.glob("last.cut-*")
        assert copy.read_bytes() == tail
        copy.unlink()


def test_whole_file_is_left_alone(tmp_path, file):
    for content in (b"", WHOLE):
        file.write_bytes(content)
        assert not append_only.mend(tmp_path)
        assert file.read_bytes() == content


@pytest.mark.parametrize(
    "content",
    [
        SET + b"rubbish" + SET,
        WHOLE.replace(b"$3", b"$99999", 1),
        SET + TRANSACTION.replace(b"$1\r\nk", bytes(5), 1),
    ],
)
def test_damage_that_whole_commands_follow_is_refused(tmp_path, file, content):
    file.write_bytes(content)
    with pytest.raises(click.ClickException, match="acknowledged moves follow"):
        append_only.mend(tmp_path)
    assert file.read_bytes() == content
