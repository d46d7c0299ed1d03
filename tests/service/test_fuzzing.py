"""Schemathesis against our own description: no 5xx, and no answer off its schema.

For a long run: FUZZ_EXAMPLES=2000 FUZZ_SEED=2 pytest tests/service/test_fuzzing.py
"""

import os
import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_nothing(server, tmp_path):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server}/openapi.json",
        "--url",
        server,
    ]
    command += ["--checks", CHECKS, "--phases", "examples,fuzzing", "--request-timeout", "60"]
    command += [
        "--max-examples",
        os.environ.get("FUZZ_EXAMPLES", "25"),
        "--seed",
        os.environ.get("FUZZ_SEED", "1"),
    ]
    command += ["--suppress-health-check", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout, done.stderr)
    assert done.returncode == 0
