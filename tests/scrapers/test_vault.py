import json
import subprocess
import sys

import file_keyring
import pytest

from scrapers.errors import SourceError
from scrapers.origins import Secrets
from scrapers.signing_in.vault import Vault

SITE = "https://learn.example.edu"


@pytest.fixture(autouse=True)
def keyring(tmp_path, monkeypatch):
    for name, value in file_keyring.environment(tmp_path / "keyring").items():
        monkeypatch.setenv(name, value)
    return tmp_path / "keyring"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


def keep(vault, token, **cookies):
    secrets = vault.secrets(SITE)
    secrets.token, secrets.cookies = token, cookies
    return vault.keep("moodle", f"{SITE}/moodle", "Ada", "token")


def process(folder, code):
    start = "import os, sys, pathlib; from scrapers.signing_in.vault import Vault\n"
    start += f"vault = Vault(pathlib.Path(sys.argv[1])); SITE = {SITE!r}\n"
    return subprocess.Popen([sys.executable, "-c", start + code, folder])


def test_a_long_secret_lasts_and_is_only_in_the_keyring(folder, keyring):
    assert keep(Vault(folder), "hush" * 2000, session="hush é")
    later = Vault(folder)
    assert later.secrets(SITE) == Secrets("hush" * 2000, {"session": "hush é"})
    assert not later.secrets(f"{SITE}:8443")
    assert [each[:5] for each in later.sign_ins()] == [
        (SITE, "moodle", f"{SITE}/moodle", "Ada", "token")
    ]
    assert not any(b"hush" in path.read_bytes() for path in folder.iterdir())
    assert keep(later, "short")
    assert "hush" not in keyring.read_text()
    assert later.forget(SITE) and not later.forget(SITE)
    assert (json.loads(keyring.read_text()), later.sign_ins()) == ({}, [])


def test_a_public_site_never_loads_the_keyring(folder):
    code = "vault.secrets(SITE).cookies['a'] = 'b'; vault.save_changes()\n"
    code += "vault.agree_to_mark_read(SITE); sys.exit('keyring' in sys.modules)"
    assert process(folder, code).wait() == 0
    assert Vault(folder).may_mark_read(SITE) and not Vault(folder).sign_ins()


def test_one_object_follows_another_process(folder):
    worker, other = Vault(folder), Vault(folder)
    secrets = worker.secrets(SITE)
    keep(other, "first")
    assert worker.secrets(SITE) is secrets and secrets.token == "first"
    other.forget(SITE)
    keep(other, "second")
    assert worker.secrets(SITE).token == "second"
    other.forget(SITE)
    assert not worker.secrets(SITE)


def test_renewed_cookies_are_kept_but_do_not_undo_a_sign_out(folder):
    keep(Vault(folder), "", session="1")
    worker = Vault(folder)
    cookies = worker.secrets(SITE).cookies
    cookies["session"] = "2"
    worker.save_changes()
    assert Vault(folder).secrets(SITE).cookies == {"session": "2"}
    Vault(folder).forget(SITE)
    cookies["session"] = "3"
    worker.save_changes()
    assert not Vault(folder).secrets(SITE)


@pytest.mark.parametrize("backend", ["fail.Keyring", "null.Keyring", "no_such.Keyring"])
def test_with_no_keyring_secrets_last_for_the_run(folder, monkeypatch, backend):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", f"keyring.backends.{backend}")
    vault = Vault(folder)
    assert not keep(vault, "hush")
    vault.save_changes()
    assert vault.secrets(SITE).token == "hush"
    assert not Vault(folder).secrets(SITE) and not vault.sign_ins()


def test_a_locked_keyring_is_named_once_and_loses_nothing(folder, keyring):
    keep(Vault(folder), "hush")
    (lock := keyring.with_suffix(".locked")).touch()
    said = []
    vault = Vault(folder, said.append)
    assert not vault.secrets(SITE) and not vault.secrets(SITE)
    assert len(said) == 1 and "locked" in said[0]
    lock.unlink()
    assert vault.secrets(SITE).token == "hush"
    lock.touch()
    with pytest.raises(SourceError, match="still holds"):
        vault.forget(SITE)
    lock.unlink()
    vault.forget(SITE)
    assert "hush" not in keyring.read_text()


@pytest.mark.parametrize(("writes", "survivor"), [(1, "old"), (3, "old"), (4, "new")])
def test_a_kill_in_mid_write_leaves_a_whole_sign_in(folder, keyring, writes, survivor):
    keep(Vault(folder), "old" * 1000)
    code = f"""
from file_keyring import FileKeyring
write, left = FileKeyring._write, iter(range({writes} - 1))
FileKeyring._write = lambda *a: write(*a) or next(left, None) is None and os._exit(9)
vault.secrets(SITE).token = "new" * 1000
vault.keep("moodle", SITE, "Ada", "token")"""
    assert process(folder, code).wait() == 9
    assert Vault(folder).secrets(SITE).token == survivor * 1000
    Vault(folder).forget(SITE)
    assert keyring.read_text() == "{}"


def test_two_processes_lose_nothing(folder):
    code = """for n in range(8):
    site = f"https://{os.getpid()}-{n}.example"
    vault.secrets(site).token = site
    assert vault.keep("canvas", site, "", "token")"""
    assert [each.wait() for each in [process(folder, code), process(folder, code)]] == [0, 0]
    vault = Vault(folder)
    assert sum(vault.secrets(each.origin).token == each.origin for each in vault.sign_ins()) == 16


@pytest.mark.parametrize("damage", ["", "{", "7", '[{"origin": []}]', '[{"x": 1}]'])
def test_a_damaged_file_means_signing_in_again(folder, damage):
    folder.mkdir()
    (folder / "sign-ins.json").write_text(damage)
    assert keep(Vault(folder), "hush") and Vault(folder).secrets(SITE).token == "hush"
