"""Installed away from the checkout, as a student would, it does its main job."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from course import POND
from uv import find_uv_bin

PROJECT = Path(__file__).parents[2]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def copy(tmp_path):
    """The project's files, without anything that was built in the checkout."""
    leftovers = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "tests")
    return shutil.copytree(PROJECT, tmp_path / "project", ignore=leftovers)


def wheel(copy):
    run(find_uv_bin(), "build", "--wheel", "--out-dir", copy.parent, copy)
    return str(next(copy.parent.glob("*.whl")))


def git_url(copy):
    if not shutil.which("git"):
        pytest.skip("needs git")
    git = "git", "-C", copy, "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Copy"]:
        run(*git, *step)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_installed_as_a_tool(computer, copy, package):
    tools = {"UV_TOOL_DIR": str(copy.parent / "tools"), "UV_TOOL_BIN_DIR": str(copy.parent / "bin")}
    run(find_uv_bin(), "tool", "install", package(copy), env=os.environ | tools)
    shutil.rmtree(copy)
    computer.command = lambda *arguments: [copy.parent / "bin/icare", *arguments]
    computer.variables["ACCESSIBLE"] = "1"
    she = computer.open("demo")
    she.hear_until("question mark")
    she.press("d\rl", lines=0)
    assert "How long should the bike-share report be?" in "".join(she.hear_until("broader"))
    assert "pond samples" in computer.lines("segment", computer.write(POND))[1]
