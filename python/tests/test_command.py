"""The installed `foglio` command, which must behave as the binary does."""

import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from subprocess import PIPE

import pytest

import foglio

COMMAND = Path(sysconfig.get_path("scripts"), "foglio")
ENDLESS = [COMMAND, "sweep", "A1", "--vary", "A1=1..1e8"]
unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def run(*arguments, input=""):
    done = subprocess.run([COMMAND, *arguments], input=input, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout, done.stderr


def start(arguments, interrupt=signal.SIG_DFL):
    return subprocess.Popen(
        arguments,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, interrupt),
    )


def test_the_exit_status_is_that_of_the_command():
    assert run("eval", 'UPPER("è")', "-1+3") == (0, "È\n2\n", "")
    assert run("compare", "A1", "-A1", "--vary", "A1=0..1")[0] == 1
    for wrong in ["eval", "1+"], ["--nonsense"]:
        status, out, err = run(*wrong)
        assert (status, out.strip(), err[:6]) == (2, "", "error:")


def test_the_command_the_package_and_the_crate_have_one_version():
    crate = re.search(r'version = "(.*)"', (Path(__file__).parents[2] / "Cargo.toml").read_text())[1]
    assert foglio.__version__ == crate
    assert run("--version") == (0, f"foglio {crate}\n", "")


def test_it_also_runs_as_a_module():
    assert b"Usage: foglio " in subprocess.check_output([sys.executable, "-m", "foglio", "--help"])


def test_it_reads_standard_input():
    assert run("repl", input="6*7\n") == (0, "42\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take only names that are text")
def test_a_file_s_name_need_not_be_text(tmp_path):
    path = tmp_path / os.fsdecode(b"\xff.csv")
    path.write_text("5\n")
    assert run("eval", "-f", path, "A1") == (0, "5\n", "")
    assert foglio.Workbook.open(path)["A1"] == 5


@unix
def test_a_reader_that_has_seen_enough_ends_it_quietly():
    with start(ENDLESS) as command:
        command.stdout.readline()
        command.stdout.close()
        assert (command.wait(), command.stderr.read()) == (0, b"")


@unix
def test_ctrl_c_ends_it_by_the_signal_without_a_traceback():
    with start(ENDLESS) as command:
        command.stdout.readline()
        command.send_signal(signal.SIGINT)
        assert (command.wait(), command.stderr.read()) == (-signal.SIGINT, b"")


@unix
def test_ctrl_c_stays_ignored_in_a_background_job():
    with start(ENDLESS, signal.SIG_IGN) as command:
        command.stdout.readline()
        command.send_signal(signal.SIGINT)
        command.stdout.close()
        assert command.wait() == 0
