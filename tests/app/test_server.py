"""The server, as its page and others meet it."""

import io
import json
import shlex
import signal
import time
import zipfile

import psutil
import pytest

from kbopt import load_layout
from kbopt.files import DATA
from kbopt.keyboard.layout_file import format_layout
from tests.app.client import running_app
from tests.support import SAMPLE, edited, write_pair_table

FULL = (DATA / "models" / "full.toml").read_text("utf-8")
# With trigrams that outweigh all else, the proof does not end.
ENDLESS = {"moves": None, "weights": {"redirect": 100, "outward_roll": 100, "alternation": 50}}


def refusal(answer):
    return answer["refusal"]["field"], "".join(answer["refusal"]["pieces"])


def left_on_disk(app):
    return [path for path in app.temporary.rglob("*") if not path.is_dir()]


# Guards


def test_it_listens_on_the_loopback_address_alone(app):
    listening = [each for each in psutil.Process(app.process.pid).net_connections() if each.status == "LISTEN"]
    assert [tuple(each.laddr) for each in listening] == [("127.0.0.1", app.port)]


@pytest.mark.parametrize(("path", "body"), [("", None), ("app/source/main.js", None), ("choices", None), ("setup", {})])
def test_every_request_needs_the_token_and_the_apps_own_host_and_origin(app, path, body):
    own = f"127.0.0.1:{app.port}"
    assert app.request(path, body, {"Origin": f"http://{own}"}).status == 200
    assert app.request(path, body, {"Host": f"localhost:{app.port}"}).status == 200
    for root in ("/", f"/{'0' * 32}/", app.root[:-2] + "/"):
        assert app.request(root + path, body).status == 403
    foreign = [{"Host": f"example.org:{app.port}"}, {"Host": "127.0.0.1"}]
    foreign += [{"Origin": origin} for origin in ("http://example.org", "null", "http://127.0.0.1:1", f"https://{own}")]
    assert [app.request(path, body, headers).status for headers in foreign] == [403] * len(foreign)


@pytest.mark.parametrize(
    "path", ["app/routes.py", "app/source/../routes.py", "%2e%2e/pyproject.toml", "data/timing.json"]
)
def test_only_the_pages_own_files_are_served(app, path):
    assert app.request(path).status == 404


def test_a_job_names_no_path(app, tmp_path):
    write_pair_table(tmp_path)
    paths = {
        "text": SAMPLE,
        "known": DATA / "layouts" / "bita.toml",
        "model": DATA / "models" / "classic.toml",
        "keyboard": DATA / "keyboards" / "iso.toml",
        "pair_table": tmp_path / "pairs.csv",
    }
    for field, path in [*paths.items(), ("known", "xkb:ir")]:
        assert "no longer holds" in refusal(app.ask("run", {field: str(path)}))[1]


def test_an_uploaded_model_names_no_path(app, tmp_path):
    write_pair_table(tmp_path)
    keyboard = FULL.replace('"staggered"', json.dumps(str(DATA / "keyboards" / "iso.toml")))
    table = FULL.replace('# pair_table = "pairs.csv"', f"pair_table = {json.dumps(str(tmp_path / 'pairs.csv'))}")
    for field, model in {"keyboard": keyboard, "pair_table": table.replace("# table =", "table =")}.items():
        assert refusal(app.ask("setup", {"model": app.upload("model.toml", model)}))[0] == field


@pytest.mark.parametrize("statement", ['include "../{}"', 'INCLUDE // note\n "ir+{}"', 'augment "\\056./{}"'])
def test_an_uploaded_layout_includes_no_path(app, tmp_path, statement):
    layout = f'xkb_symbols "basic" {{ {statement.format(tmp_path / "other")} }};'
    field, message = refusal(app.ask("setup", {"known": app.upload("mine", layout)}))
    assert (field, "includes a file by its path" in message) == ("from_layout", True)


def test_the_name_of_an_upload_leads_nowhere(app, tmp_path):
    text = SAMPLE.read_bytes()
    names = [f"{'../' * 30}{tmp_path}/text", f"{tmp_path}/text", "..\\..\\text", "twice.txt", "twice.txt", "", "a\0b"]
    counted = app.count(*((name, text) for name in names))
    summary = app.ask("summary", {"text": counted["id"]})
    # Those that begin with a dot are hidden files.
    assert (summary["formats"], summary["skippedCount"]) == ({"plain text": 5}, 2)
    assert "drawing" in app.ask("setup", {"known": app.upload(names[0], format_layout(load_layout("bita")))})
    assert (list(tmp_path.iterdir()), left_on_disk(app)) == ([], [])


# Bad input


def test_a_refusal_has_its_field_and_the_readers_reason_without_our_folders(app):
    broken = {
        "from_layout": {"known": app.upload("mine.toml", "no layout")},
        "model": {"model": app.upload("mine.toml", FULL.replace("hand =", "hnad ="))},
        "keyboard": {"keyboard": app.upload("mine.toml", "")},
        "weights": {"weights": dict.fromkeys(["ergonomic", "hand", "finger", "jump", "stretch", "skip"], 0)},
        "max_loads": {"max_loads": {"left_little": 5}},
        "pins": {"moves": 2, "pins": {"AC01": "ب", "AC02": "ن"}},
        "time_limit": {"time_limit": 0},
    }
    answers = {field: app.ask("run", job) for field, job in broken.items()}
    answers["corpus"] = app.count(("english.txt", b"These words are not Persian. " * 50))
    assert {field: refusal(answer)[0] for field, answer in answers.items()} == {field: field for field in answers}
    assert refusal(answers["corpus"])[1].startswith("english.txt: holds no Persian text")
    assert app.temporary.name not in json.dumps(answers)


def test_an_upload_that_is_cut_short_leaves_nothing(app):
    assert "cut short" in refusal(app.ask("texts", b'[["a.txt", 100]]\nfewer bytes'))[1]
    assert left_on_disk(app) == []


def test_a_port_in_use_is_refused(app, kbopt):
    assert "--port: cannot listen on" in kbopt("app", "--port", app.port, "--no-browser").error


# Runs


def test_the_command_repeats_a_run_on_the_users_own_files(app, kbopt, tmp_path, monkeypatch):
    write_pair_table(tmp_path)
    board = edited("keyboard", "staggered", tmp_path, ('"AD01", ', ""), ('"AB10"', '"AB10", "BKSL"'))
    job = {
        "text": app.count(("mine.txt", SAMPLE.read_bytes()))["id"],
        "known": app.upload("mine.toml", format_layout(load_layout("bita")).replace('name = "bita"', "")),
        "keyboard": app.upload("board.toml", board.read_bytes()),
        "pair_table": app.upload("table.csv", (tmp_path / "pairs.csv").read_bytes()),
        "weights": {"hand": 3},
        "max_loads": {"left_little": 0.2},
    }
    outcome = app.ask("run", job)
    zipfile.ZipFile(io.BytesIO(app.request(f"results/{outcome['id']}/folder").read())).extractall(tmp_path / "zip")
    (folder,) = (tmp_path / "zip").iterdir()
    monkeypatch.chdir(folder)
    again = kbopt(*shlex.split(outcome["command"])[1:], "--no-report", "--json", "--out", "again").json
    assert (again["ratio"], again["model_definition"]["weights"]["hand"]) == (outcome["ratio"], 3)
    assert load_layout("again") == load_layout(folder)


def test_every_stage_is_a_gain_even_on_the_way_to_a_costly_pin(app):
    outcome = app.ask("run", {"known": "windows-legacy", "moves": 10, "pins": {"AE01": "ن"}})
    gains = [0, *(stage["gain"] for stage in app.ask(f"results/{outcome['id']}/stages"))]
    assert (gains, gains[-1]) == (sorted(set(gains)), pytest.approx(outcome["gain"]))


def test_a_tabs_request_ends_its_own_run_and_no_other(app):
    first, other = (app.request("run", ENDLESS, tab=tab) for tab in "ab")
    assert "drawing" in json.loads(first.readline())
    assert app.ask("run", {}, tab="a")["isProved"]
    assert "answer" not in first.read().decode()
    app.ask("stop", b"", tab="b")
    stopped = json.loads(other.readlines()[-1])["answer"]
    assert (stopped["isProved"], stopped["stoppedBy"]) == (False, "interrupt")
    assert stopped["gain"] < stopped["mostGain"]


def test_a_run_ends_when_its_page_has_gone(app):
    with app.request("run", ENDLESS) as run:
        run.readline()
    server, deadline = psutil.Process(app.process.pid), time.monotonic() + 60
    while server.cpu_percent(0.3):
        assert time.monotonic() < deadline


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_the_server_and_its_work(tmp_path, capfd, ending):
    with running_app(tmp_path) as own, own.request("run", ENDLESS) as run:
        if ending == signal.SIGTERM:  # The others come while the kernels load.
            run.readline()
        own.process.send_signal(ending)
        assert own.process.wait(60) == 0
    assert (list(tmp_path.iterdir()), "Traceback" in capfd.readouterr().err) == ([], False)
