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

PATIENCE = 60  # seconds; spent only when something is wrong
MOST_TURNS = 12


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

    def take_turn(self):
        """On the newest message with a choice: Standard for every driver, or else its first button."""
        choices = self.buttons("%|^Pass|^Next round")
        newest = self.messages.filter(has=choices).last.get_attribute("data-message-id")
        message = self.page.locator(f'.channel-message[data-message-id="{newest}"]')
        for button in message.locator(self.buttons("^Standard")).all()[::-1] or [message.locator(choices).first]:
            button.click()
            self.wait()

    def type(self, command, **options):
        self.box.fill(f"/{command}")
        self.page.locator(".command-entry", has_text=f"/{command}").first.click()
        for name, value in options.items():
            field = self.page.locator(f".command-option-input[data-option={name}]")
            if not field.count():
                self.page.locator(".command-ghost").click()
                self.page.locator(f".command-suggestion[data-value={name}]").click()
            field.fill(value)
        for _ in range(5):  # the page ignores Send while it is fetching suggestions
            self.wait()
            self.page.locator("#send-message").click()
            self.wait()
            if self.box.is_visible():
                return
        pytest.fail(f"/{command} was not sent")

    def saying(self, text):
        return self.messages.filter(has_text=text)


def test_one_person_plays_both_parts_and_is_reminded_of_healing(page, tmp_path):
    with demo(tmp_path) as process:
        you = Visitor(page, address(process))
        expect(you.saying("Viewing as")).to_be_visible()
        you.press("^Join")
        you.press("^Dot Malone")
        you.become("GM")
        you.press("^Begin")
        expect(you.saying("how do you drive?")).to_be_in_viewport()

        recap = you.saying("The fight is over")
        for _ in range(MOST_TURNS):
            if not recap.count():
                you.take_turn()
        expect(you.saying("manoeuvre").first).to_be_attached()
        expect(you.saying("That button is old")).to_have_count(0)
        if not recap.count():  # the dice can make a fight as long as they like
            you.type("fight end")
        expect(recap).to_be_visible()

        you.type("drones start", scenario="Words in the Smoking Room")
        you.become("Player")
        you.press("^Join")
        you.press("^Dodo Pym")
        you.become("GM")
        you.type("gm damage", target="Dodo Pym", amount="1", kind="serious")  # the first fight may have hurt no one
        you.type("fight end")
        you.box.fill("Half a sen")
        reminder = you.saying("Dodo Pym is whole again")
        expect(reminder).to_contain_text("@Player")
        expect(reminder).to_be_in_viewport()
        expect(you.box).to_have_value("Half a sen")
        expect(you.box).to_be_focused()

        page.get_by_text("More", exact=True).click()
        page.get_by_role("button", name="End preview session").click()
        assert ending(process) == (0, "")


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
