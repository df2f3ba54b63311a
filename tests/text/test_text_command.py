import json

import pytest

OPTIONS = ("--from", "en", "--to", "de", "--no-tagger", "--encoder", "none")


def test_json_lines_has_an_object_for_each_line(cli, scripted, graph, tmp_path):
    (tmp_path / "in.txt").write_text("Who wrote It?\n\nUse AB12.\n")
    scripted.script = lambda text: (
        text.replace("Use", "").replace("AB12", "").replace("X1", "").replace("Z1", "")
    )
    done = cli("text", "in.txt", *OPTIONS, "-o", "out.jsonl")
    records = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(r["translation"], r["status"]) for r in records[:2]] == [("Who wrote Es?", "ok"), ("", "ok")]
    assert records[0]["entities"][0] | {"description": None} == {
        "text": "It", "start": 10, "end": 12, "kind": "name", "target": "Es", "origin": "graph",
        "id": "Q2", "description": None,
    }  # fmt: skip
    assert (done.status, records[2]["status"]) == (0, "review")
    assert "Line 3: “AB12” is missing." in done.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(cli, scripted, tmp_path, encoding, newline):
    text = "The café’s crêpes cost £5.\n\nNaïve, no?\n"
    (tmp_path / "in.txt").write_bytes(text.replace("\n", newline).encode(encoding))
    assert cli("text", "in.txt", *OPTIONS).out == text


def test_a_long_file_resumes_where_it_was_interrupted(cli, scripted, tmp_path, home):
    lines = [f"Table {number} is free." for number in range(3_000)]
    (tmp_path / "in.txt").write_text("\n".join(lines))

    def until_full(text):
        if text == lines[-1]:
            raise OSError("No space left")
        return text

    scripted.script = until_full
    assert cli("text", "in.txt", *OPTIONS, "-o", "out.txt").status == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt"]
    scripted.script, scripted.seen = str, []
    assert cli("text", "in.txt", *OPTIONS, "-o", "out.txt").status == 0
    assert (tmp_path / "out.txt").read_text().splitlines() == lines
    assert 0 < len(scripted.seen) < 1_500
    scripted.script = str.upper
    assert cli("text", "in.txt", *OPTIONS).out.startswith("TABLE 0")


def test_a_failed_line_is_marked_in_plain_text_and_in_the_exit_status(cli, scripted, tmp_path):
    (tmp_path / "in.txt").write_text("Hello.\nGoodbye.\n")
    scripted.script = {"Hello.": "Hallo."}.get
    done = cli("text", "in.txt", *OPTIONS)
    assert (done.status, done.out) == (1, "Hallo.\n[not translated] Goodbye.\n")


@pytest.mark.parametrize(
    ("content", "arguments", "said"),
    [
        (b"Hi.", ("-o", "in.txt"), "is an input"),
        (b"Hi.", ("-o", "theirs.txt"), "is not ours"),
        (b"Hi.", ("-o", "out.docx"), "names no format"),
        (b"Hi.", ("--to", "en"), "is in English already"),
        (b"Hi.", ("--to", "klingonese"), "not a known language"),
        (b"Hi.", ("--nmt", "google", "--model", "openai/x"), "give one of them"),
        (b" \n\n", (), "is empty"),
        (b"PK\x03\x04\x00\x00\x01", (), "is not text"),
        (b"Hi.\n" + b"a " * 60_000, (), "line 2 is over the limit"),
        (b"Hi there.\n" * 200_000 + b"caf\xe9 au lait", (), "changes its encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_before_anything_is_translated(
    cli, scripted, tmp_path, content, arguments, said
):
    (tmp_path / "in.txt").write_bytes(content)
    (tmp_path / "theirs.txt").write_text("precious")
    done = cli("text", "in.txt", *OPTIONS, *arguments)
    assert (done.status, scripted.seen, said in done.err) == (2, [], True)
