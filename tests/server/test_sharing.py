"""`serve --share`, with a stand-in that prints what cloudflared prints and opens no tunnel."""

import os
import signal
import sys

import psutil
import pytest

from tests.server.evening import phone
from tests.server.refused import refusal
from tests.servers import wait_until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in is a Unix script")

ADDRESS = "https://four-made-up-words.trycloudflare.com"
OPENS = f"""
say("INF Subject to the terms (https://www.cloudflare.com/website-terms/)")
say("INF |  {ADDRESS}   |")
say("ERR Request failed dest={ADDRESS}/k/a-secret\\n" * 5000)
open("drained", "w").close()
time.sleep(60)
"""
FAILS = """say('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"')"""


def share(laptop, script=None):
    """Nothing else is on its path, so that a real cloudflared is never found."""
    laptop.env["PATH"] = str(laptop.scratch)
    laptop.args = ["--share"]
    if script:
        program = laptop.scratch / "cloudflared"
        head = "import sys, time\ndef say(line): print(line, file=sys.stderr)"
        program.write_text(f"#!{sys.executable}\n{head}\n{script}")
        program.chmod(0o755)
    return laptop


def tunnel_of(laptop):
    [tunnel] = wait_until(psutil.Process(laptop.process.pid).children, "the stand-in to start")
    return tunnel


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_links_use_the_tunnel_until_ctrl_c_stops_it(used_laptop):
    tunnel = tunnel_of(share(used_laptop, OPENS).start())
    assert tunnel.cmdline()[-2:] == ["--url", used_laptop.url]
    assert f"ready at {ADDRESS}\n" in used_laptop.log
    assert f"{ADDRESS}/k/" in used_laptop.run("links").stdout
    wait_until((used_laptop.scratch / "drained").exists, "its output to be read")
    assert used_laptop.stop() == 0
    wait_until(lambda: has_ended(tunnel), "the stand-in to end", seconds=5)
    assert f"{used_laptop.url}/k/" in used_laptop.run("links").stdout
    assert "a-secret" not in used_laptop.log


def test_the_wifi_plays_on_when_the_tunnel_dies(laptop):
    with phone(share(laptop, OPENS).start().url) as keeper:
        keeper.start(["Ann", "Bo"])
        assert f"{ADDRESS}/k/" in keeper.open("/groups/1/links").text
        tunnel_of(laptop).kill()
        wait_until(lambda: "The tunnel has closed" in laptop.log, "the warning")
        assert f"{laptop.url}/k/" in keeper.open("/groups/1/links").text


def test_a_tunnel_that_is_still_opening_is_stopped_too(used_laptop):
    share(used_laptop, "open('asking', 'w').close(); time.sleep(60)").launch()
    wait_until((used_laptop.scratch / "asking").exists, "the stand-in to start")
    tunnel = tunnel_of(used_laptop)
    used_laptop.process.send_signal(signal.SIGTERM)
    wait_until(lambda: has_ended(tunnel), "the stand-in to end", seconds=5)


@pytest.mark.parametrize(
    ("script", "told"), [(None, "install it from https://"), (FAILS, "no address (failed to")]
)
def test_no_tunnel_gets_one_sentence(used_laptop, script, told):
    share(used_laptop, script)
    assert told in refusal(used_laptop.run("serve", "--host=127.0.0.1", "--port=0", "--share"))
