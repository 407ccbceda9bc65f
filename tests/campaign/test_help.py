import re

from discord import app_commands

from bot.referee.views import help_topics
from bot.rules import REGISTERED


async def test_a_first_fight_takes_five_lines(club):
    text = (await club.ann.slash("help")).private
    assert re.findall(r"(?m)^(\d)\. ", text) == [*"12345"]
    assert all(f"/{ruleset.name} start" in text for ruleset in REGISTERED)


async def test_every_topic_is_one_private_message_that_names_only_real_commands(club):
    commands = {each.qualified_name for each in club.bot.tree.walk_commands()}
    topics = await club.ann.suggestions("help", "topic")
    assert {ruleset.name for ruleset in REGISTERED} < set(topics)
    for topic in topics:
        answer = await club.ann.slash("help", topic=topic.upper())
        assert (len(answer.messages), answer.posts) == (1, [])
        assert set(re.findall(r"`/([a-z -]+)`", help_topics.TOPICS[topic])) <= commands


async def test_every_command_is_in_some_topic(club):
    commands = {each.qualified_name for each in club.bot.tree.walk_commands() if isinstance(each, app_commands.Command)}
    assert commands - set(re.findall(r"`/([a-z -]+)`", " ".join(help_topics.TOPICS.values()))) == {"help"}


async def test_a_topic_is_found_by_its_words(club):
    asked = {"undo": "/gm undo", "Advantage": "adv", "deadlines": "/gm deadline", "/cast keep": "/cast bring"}
    asked["share"] = "/fight export"
    for words, command in asked.items():
        assert command in (await club.ann.slash("help", topic=words)).private, words
    assert "Running a game" in (await club.ann.slash("help", topic="undo")).private


async def test_an_unknown_topic_is_refused_with_the_nearest(club):
    assert "Did you mean healing?" in await club.ann.refused("help", topic="heeling")
    assert "no help topic" in await club.ann.refused("help", topic="carry")  # a word that a page only happens to use


async def test_every_command_and_option_has_a_description_of_its_own(club):
    commands = [*club.bot.tree.walk_commands()]
    described = {each.qualified_name: each for each in commands} | {
        f"{each.qualified_name} {option.display_name}": option
        for each in commands
        if isinstance(each, app_commands.Command)
        for option in each.parameters
    }
    assert "recovery reminders where" in described
    for name, each in described.items():
        assert not each.description.endswith("…"), name  # discord.py's stand-in, and its mark of a cut
        assert 2 < len(each.description) <= 100, name
        assert each.description.lower() != each.name, name
