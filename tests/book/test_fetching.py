"""Fetching Python for the browser: what is pinned, and what happens on a failure."""

import json
import re
import sys
import zipfile

import pytest
from lecturebook import fetching, runtime


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "CACHE", tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "cache"


def test_every_package_has_one_version_and_a_hash_and_names_no_host():
    lock = (fetching.ROOT / "package-lock.json").read_text("utf-8")
    packages = json.loads(lock)["packages"]
    ours = packages.pop("")
    for version in (ours["dependencies"] | ours["devDependencies"]).values():
        assert re.fullmatch(r"[\d.]+", version)
    for name, package in packages.items():
        assert package["integrity"].startswith("sha512-"), name
        assert "resolved" not in package, name


def test_without_npm_only_an_earlier_fetch_will_do(cache):
    with pytest.raises(fetching.NotFetched, match=r"npm .* is not installed"):
        fetching.fetch()
    fetching.cached().mkdir()
    assert fetching.fetch() == fetching.cached()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_failed_fetch_leaves_its_log_and_nothing_to_publish(cache, tmp_path):
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'no network' >&2\nexit 1\n")
    (tmp_path / "npm").chmod(0o755)
    with pytest.raises(fetching.NotFetched, match=r"with npm failed .*failure\.log"):
        fetching.fetch()
    assert (cache / "failure.log").read_text() == "no network\n"
    assert [path for path in cache.iterdir() if path.is_dir()] == []


@pytest.mark.slow
def test_a_wheel_with_another_hash_is_refused(cache, tmp_path, monkeypatch):
    version = re.search(r"==(\S+)", fetching.NUMPY)[1]
    platform = fetching.PLATFORM[1].partition("=")[2]
    with zipfile.ZipFile(tmp_path / f"numpy-{version}-py3-none-{platform}.whl", "w"):
        pass
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    cache.mkdir()
    with pytest.raises(fetching.NotFetched, match="NumPy with pip failed"):
        fetching.fetch_numpy(cache, cache)
    assert "DO NOT MATCH THE HASHES" in (cache / "failure.log").read_text()


def test_the_browser_gets_only_the_layers_that_need_just_numpy(cache, tmp_path):
    fetching.cached().mkdir(parents=True)
    for name in [*fetching.PYODIDE_DATA, "numpy.zip"]:
        (fetching.cached() / name).touch()
    runtime.copy_to(tmp_path / "site")
    ours = tmp_path / "site/lecturelib.zip"
    with zipfile.ZipFile(ours) as archive:
        parts = {name.split("/")[1] for name in archive.namelist()}
    assert parts == {"__init__.py", "plain", "playground", "practice"}
    assert json.loads((tmp_path / "site/size.json").read_text()) == ours.stat().st_size
