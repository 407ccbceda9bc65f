"""The names that a ruleset is written with. These are public, and keep working in every later release."""

from bot.engine import typed
from bot.engine.actions import Action
from bot.engine.dice import Check, Roll, Term
from bot.engine.healing import Point
from bot.engine.lines import Board, Gauge, Line, Row, Working
from bot.engine.markup import bold, small
from bot.engine.pieces import COVER, HEROES, HIDDEN, STUNNED, SURRENDERED, VILLAINS, Exact, Fighter, Piece, Status
from bot.engine.play import Play
from bot.engine.prompts import OTHER, Option, Prompt, Target, on_ally
from bot.engine.refusal import Refusal
from bot.engine.ruleset import DAY, HOUR, MINUTE, Question, Ruleset, Seat
from bot.engine.sentences import Feat
from bot.engine.skills import SkillRoll, Verdict
from bot.engine.state import Answer, Outcome, State, Step
from bot.engine.story import Miss, say, voice, working
from bot.engine.upgrades import Upgrade

__all__ = [
    "COVER",
    "DAY",
    "HEROES",
    "HIDDEN",
    "HOUR",
    "MINUTE",
    "OTHER",
    "STUNNED",
    "SURRENDERED",
    "VILLAINS",
    "Action",
    "Answer",
    "Board",
    "Check",
    "Exact",
    "Feat",
    "Fighter",
    "Gauge",
    "Line",
    "Miss",
    "Option",
    "Outcome",
    "Piece",
    "Play",
    "Point",
    "Prompt",
    "Question",
    "Refusal",
    "Roll",
    "Row",
    "Ruleset",
    "Seat",
    "SkillRoll",
    "State",
    "Status",
    "Step",
    "Target",
    "Term",
    "Upgrade",
    "Verdict",
    "Working",
    "bold",
    "on_ally",
    "say",
    "small",
    "typed",
    "voice",
    "working",
]
