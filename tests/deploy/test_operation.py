import os
import shutil
import sqlite3
import subprocess

from prometheus_client.openmetrics.parser import text_string_to_metric_families

from deployment import RECIPES, field, get


def script(name, *arguments):
    return subprocess.run([RECIPES / name, *arguments], capture_output=True, text=True, umask=0o022)


def test_a_backup_is_private_and_is_restored_for_the_servers_own_user(daemon, folder):
    # As under the systemd unit: root runs the scripts, and another user the server.
    wrapper, data = (), folder / "data"
    data.mkdir()
    if os.geteuid() == 0:
        wrapper = ("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
        shutil.chown(data, "nobody", "nogroup")
    server, backup = daemon(wrapper=wrapper), folder / "Ann's backup.db"
    token = field(server.ask("host seabattle opponent=engine"), "token")
    server.ask(f"rejoin {token}", "ready", "move A1")
    assert script("backup.sh", data, backup).returncode == 0
    assert "table=t2" in server.ask("host stratego")
    assert "stop it first" in script("restore.sh", backup, data).stderr
    server.process.kill()
    server.process.wait()

    assert (
        "not a sound Fogline database" in script("restore.sh", RECIPES / "nginx.conf", data).stderr
    )
    assert script("restore.sh", backup, data).returncode == 0
    assert [path.stat().st_mode & 0o777 for path in (backup, data / "fogline.db")] == [0o600] * 2
    assert len(list(data.glob("replaced.*/fogline.db"))) == 1
    (folder / "fogline").unlink(missing_ok=True)
    server = daemon(wrapper=wrapper)
    assert server.ask("tables") == "ok tables=t1"
    assert "1/A1/" in server.ask(f"rejoin {token}", "view")


def test_old_games_are_pruned(daemon):
    server = daemon()
    server.ask("host seabattle", "resign", "leave", "host seabattle", "resign")
    with sqlite3.connect(server.data / "fogline.db", timeout=60) as database:
        database.execute("UPDATE tables SET visited = 0 WHERE id = 't1'")
    assert "usage" in script("prune.sh", server.data, "1 year").stderr
    assert [script("prune.sh", server.data, "365").returncode for _ in range(2)] == [0, 0]
    assert server.ask("tables") == "ok tables=t2"
    assert database.execute("SELECT count(*) FROM seats").fetchone() == (1,)
    database.close()


def test_the_metrics_are_read_by_prometheuss_own_parser(daemon):
    server = daemon("--max-tables", "1")
    server.ask("host seabattle opponent=engine", "ready", "move A1")
    assert "(--max-tables)" in server.ask("host seabattle")
    families = text_string_to_metric_families(get(server.metrics, "/metrics")[1])
    values = {
        (it.name, *it.labels.values()): it.value for family in families for it in family.samples
    }
    assert values["fogline_tables_unfinished",] == values["fogline_refusals_total", "tables"] == 1
    assert values["fogline_limit", "memory"] == 256 << 20
    assert get(server.metrics, "/healthz") == (200, "ok\n")


def test_health_fails_while_the_database_cannot_be_written(daemon):
    server = daemon()
    database = sqlite3.connect(server.data / "fogline.db", timeout=60, isolation_level=None)
    database.execute(
        "CREATE TRIGGER broken BEFORE INSERT ON tables BEGIN SELECT raise(FAIL, 'broken'); END"
    )
    assert server.ask("host seabattle").startswith("error io")
    assert get(server.page, "/healthz")[0] == 503
    database.execute("DROP TRIGGER broken")
    database.close()
    server.ask("host seabattle")
    assert get(server.page, "/healthz")[0] == 200
