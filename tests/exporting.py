"""What the tests of exports share: asking for a file, running it, and reading CSV."""

import csv
import io
import subprocess


def export(api, body, kind, **fields):
    return api.post("/export", json={"request": body, "kind": kind, **fields}).raise_for_status().json()


def run_in(folder, program, file):
    (folder / file["filename"]).write_text(file["text"], encoding="utf-8")
    done = subprocess.run([*program, file["filename"]], cwd=folder, capture_output=True, check=True)
    assert not (folder / "ran").exists()
    return done.stdout.decode(errors="replace")


def cells(text):
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:], newline="")))
