import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import pytest

from wending.areas import AREAS
from wending.pipeline.refresh.settling import settled_study
from wending.pipeline.study import Study

EVERY_10_SECONDS = "* * * * * */10"


@contextmanager
def being_written(path):
    done = threading.Event()

    def write():
        with path.open("a", buffering=1) as file:
            while not done.wait(0.1):
                file.write("ada,b1,1870\n")

    path.touch()
    writer = threading.Thread(target=write)
    writer.start()
    try:
        yield
    finally:
        done.set()
        writer.join()


def test_a_file_still_being_written_is_left_for_the_next_run(built):
    built.add_reader("bo")
    with being_written(built.folder / "readings/new.csv"):
        study, line = settled_study(Study.open(built.folder, AREAS), built.outputs)
    assert [path.name for path in study.files("readings")] == ["ada.csv", "bo.csv"]
    assert "readings/new.csv" in line

    with being_written(built.folder / "readings/ada.csv"):
        study, line = settled_study(Study.open(built.folder, AREAS), built.outputs)
    assert study is None
    assert "readings/ada.csv" in line


def until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline
        time.sleep(1)
    return answer


def test_a_served_deployment_picks_up_a_new_log(built, wending, tmp_path, monkeypatch):
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path / "unused"))
    monkeypatch.setenv("PREFECT_RUNNER_POLL_FREQUENCY", "1")
    command = [sys.executable, "-m", "wending", "refresh", built.folder, "--cron", EVERY_10_SECONDS]
    errors = tmp_path / "errors.txt"
    serving = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors.open("w"), text=True)
    try:
        page, password = re.search(
            r"(http\S+) \(password (.+)\)", serving.stdout.readline()
        ).groups()
        api = httpx.Client(base_url=f"{page}/api", auth=tuple(password.split(":")), timeout=60)
        [deployment] = until(lambda: api.post("deployments/filter").json())
        assert deployment["schedules"][0]["schedule"]["cron"] == EVERY_10_SECONDS
        assert httpx.post(f"{page}/api/deployments/filter").status_code == 401

        def names(kind, *states):
            wanted = {kind: {"state": {"type": {"any_": states}}}}
            return [run["name"] for run in api.post(f"{kind}/filter", json=wanted).json()]

        built.add_reader("bo")
        until(lambda: built.readers() == ["ada", "bo"])
        api.post(f"deployments/{deployment['id']}/pause_deployment").raise_for_status()
        until(lambda: not names("flow_runs", "SCHEDULED", "PENDING", "RUNNING"))
        assert names("flow_runs", "COMPLETED")
        until(lambda: "model surprise_summary" in names("task_runs", "COMPLETED"), 60)
        summaries = api.post("artifacts/filter").json()
        assert "Warehouse:" in summaries[0]["data"]

        # To a second command, that server is the user's own.
        (tmp_path / "home").mkdir()
        profile = f'active = "mine"\n[profiles.mine]\nPREFECT_API_URL = "{page}/api"\n'
        (tmp_path / "home/profiles.toml").write_text(profile)
        monkeypatch.setenv("PREFECT_API_AUTH_STRING", password)
        monkeypatch.setenv("PREFECT_HOME", str(tmp_path / "home"))
        (built.folder / "readings/bo.csv").unlink()
        assert "Warehouse:" in wending("refresh", built.folder).stdout
        assert built.readers() == ["ada"]
        assert len(api.post("artifacts/filter").json()) == len(summaries) + 1

        built.add_reader("cy")  # whom the study's own data test refuses
        assert "data test" in wending("refresh", built.folder, succeeds=False).stderr
        [failed] = until(lambda: names("task_runs", "FAILED"), 60)
        assert failed.startswith("test accepted_values")
        until(lambda: not names("task_runs", "RUNNING"), 60)
    finally:
        serving.send_signal(signal.SIGTERM)
        serving.communicate(timeout=120)
    assert "Traceback" not in errors.read_text()
    with pytest.raises(httpx.ConnectError):
        api.get("health")
    assert "does not answer" in wending("refresh", built.folder, succeeds=False).stderr
