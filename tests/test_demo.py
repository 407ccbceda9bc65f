"""The real `fracas demo` process, played in a real browser."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.demo import pasting
from bot.demo.server import DIRECTIONS
from bot.rules import RULESETS

PATIENCE = 60  # seconds; spent only when something is wrong
MOST_TURNS = 40
PHONE = {"width": 390, "height": 740}
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process these signals")


@contextmanager
def demo(folder, *flags):
    """Runs among settings that the real bot would refuse, and must leave nothing behind."""
    (folder / ".env").write_text("FRACAS_DATABASE=real.db\nFRACAS_LOG_LEVEL=nonsense\n")
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "demo", "--no-browser", *flags],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    ) as process:
        try:
            yield process
        finally:
            process.kill()
    assert [path.name for path in folder.iterdir()] == [".env"]


def address(process):
    found = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())
    assert found, ending(process)
    return found[0]


def ending(process):
    _, errors = process.communicate(timeout=PATIENCE)
    return process.returncode, errors


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page(viewport={"width": 900, "height": 800}, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        yield page


class Visitor:
    def __init__(self, page, url):
        self.page, self.messages = page, page.locator(".channel-message")
        self.box = page.locator("#channel-composer-input")
        page.goto(url)
        page.wait_for_url(re.compile("#."))
        self.wait()

    def wait(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.wait()

    def buttons(self, pattern):
        return self.page.locator("button").filter(has_text=re.compile(pattern))

    def press(self, pattern):
        self.messages.locator(self.buttons(pattern)).last.click()
        self.wait()

    def fill(self, button, who=None, **boxes):
        self.press(button)
        form = self.page.locator(".modal-dialog")
        if who:
            form.locator(".select-trigger").first.click()
            self.page.get_by_role("option", name=who).click()
            form.locator(".modal-title").click()
        for label, value in boxes.items():
            form.get_by_role("textbox", name=re.compile(f"^{label}")).fill(value)
        form.get_by_role("button", name="Submit").click()
        expect(form).to_have_count(0)
        self.wait()

    def fight_on(self):
        """To the recap. The buttons of each new message must be in view without scrolling."""
        for _ in range(MOST_TURNS):
            choice = self.messages.last.locator(self.buttons("^Strike|^Next round")).first
            expect(choice).to_be_in_viewport()
            pressed = self.messages.last.get_attribute("data-message-id")
            choice.click()
            expect(self.messages.last).not_to_have_attribute("data-message-id", pressed)
            self.wait()
            if self.saying("The fight is over").count():
                return self.saying("The fight is over")
        pytest.fail("the fight did not end")

    def paste(self, text):
        self.box.fill(text)
        self.box.press("Enter")
        expect(self.box).to_have_value("")
        self.wait()

    def saying(self, text):
        return self.messages.filter(has_text=text)

    def sees(self, text):
        """On the one board."""
        expect(self.messages.filter(has=self.buttons("^GM$"))).to_contain_text(text)


def test_a_newcomer_on_a_phone_plays_to_the_end_as_one_person_and_heals(page, tmp_path):
    page.set_viewport_size(PHONE)
    with demo(tmp_path) as process:
        you = Visitor(page, address(process).partition("#")[0] + "#the-session-of-an-earlier-demo")
        expect(you.messages.first.get_by_text("pick a character")).to_be_in_viewport(ratio=1)
        you.press("^Join")
        you.press("^Biffy Trent")
        you.press("^Begin")
        you.paste("/gm dice results:7 4 7 4 7 4\n/gm damage whom:Biffy")  # three exchanges that fell no one
        expect(you.saying("has no option “whom”")).to_be_in_viewport()
        you.press("^Strike")
        expect(you.messages.last).to_contain_text("🎲")
        expect(you.messages.last).to_be_in_viewport(ratio=0.99)

        you.paste("/gm dice results:10 1 10 1")  # so that the constables last out the round
        you.paste('/gm damage target:"every Constable" amount:7\n/gm damage target:Biffy Trent amount:7\n/fight status')
        recap = you.fight_on()
        you.box.fill("Half a sen")
        expect(page.locator("#reminder")).to_be_visible()
        assert re.fullmatch(".*Biffy Trent.*@GM ↓", page.locator("#reminder").text_content())  # its first line alone
        expect(you.saying("Biffy Trent is whole")).to_contain_text("@GM")
        expect(page.locator("#reminder", has_text="Biffy Trent is whole")).to_be_in_viewport()
        expect(recap.get_by_role("heading", name="The fight is over")).to_be_in_viewport()
        expect(recap.locator("img[alt^='How it went']")).to_be_in_viewport()
        expect(you.box).to_have_value("Half a sen")
        expect(you.box).to_be_focused()

        for command in ("/drones contest", "/recovery status"):
            you.box.fill(command)
            page.get_by_role("option", name=command).first.click()
            expect(page.locator(".command-chip")).to_have_text(command)
            expect(page.locator("#send-message")).to_be_in_viewport(ratio=1)
            page.get_by_role("button", name="Exit command mode").click()

        you.become("Player")
        page.reload()
        expect(page.locator("#viewer-picker option:checked")).to_have_text("Player")
        expect(page.locator("#stopped")).to_be_hidden()
        you.wait()
        page.get_by_text("More", exact=True).click()
        page.get_by_role("button", name="End preview session").click()
        assert ending(process) == (0, "")
        expect(page.locator("#stopped")).to_be_in_viewport()


@POSIX
def test_a_new_player_and_a_gm_need_type_no_command(page, tmp_path):
    with demo(tmp_path) as process:
        you = Visitor(page, address(process).partition("#")[0])
        you.become("Player")
        you.press("^Join")
        you.fill("^New character", Name="Tuppy", Vim="10")
        you.become("GM")
        you.press("^Begin")

        # The board shows how far he is from out, which is 17 for Vim 10.
        soaked = re.compile(r"15/17\W+soaked")
        for button, boxes, board in [
            ("^Damage", {"Amount": "3"}, "14/17"),
            ("^Heal", {"Amount": "1"}, "15/17"),
            ("^Condition", {"Condition": "soaked"}, soaked),
        ]:
            you.press("^GM$")
            you.fill(button, who="Tuppy", **boxes)
            you.sees(board)
        you.press("^GM$")
        you.press("^Undo")
        expect(you.messages.filter(has=you.buttons("^GM$"))).not_to_contain_text(soaked)
        you.sees("15/17")

        you.become("Player")
        expect(you.fight_on()).to_contain_text("Tuppy")
        process.terminate()
        assert ending(process) == (0, "")


async def test_the_directions_start_every_game_but_the_one_that_is_waiting(club):
    started = {"drones"}
    for line in re.findall("`(/.*)`", DIRECTIONS):
        name, options = pasting.read(line, club.env.backend.commands[None].values(), [])
        await club.gm.does(name, **options)
        started.add(name.split()[0])
        await club.gm.does("fight end")
    assert started == set(RULESETS)


def test_a_pasted_command_is_read_as_the_manual_writes_it():
    options = [("name", 3), ("count", 4), ("skills", 3), ("their-skill", 3), ("hidden", 5)]
    commands = [{"name": "npc", "options": [{"name": name, "type": kind} for name, kind in options]}]
    pasted = '/npc name:Old Tom count:2 skills:"darts +2, note: none" their-skill:run hidden:True'
    values = {"name": "Old Tom", "count": 2, "skills": "darts +2, note: none", "their-skill": "run", "hidden": True}
    assert pasting.read(pasted, commands, []) == ("npc", values)
    for bad in ("/npcs", "/npc count:two", "/npc colour:red", "/npc Tom name:Dick"):
        with pytest.raises(pasting.Unreadable):
            pasting.read(bad, commands, [])


@POSIX
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_quietly(tmp_path, number):
    with demo(tmp_path) as process:
        address(process)
        process.send_signal(number)
        assert ending(process) == (0, "")


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with demo(tmp_path, "--port", str(port)) as process:
            status, errors = ending(process)
    assert status == 2
    assert errors.startswith(f"Port {port} is in use")
