"""What the code that serves an interaction may use of the bot. `client.Fracas` provides it."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from bot.chat.attachments import Attachments
from bot.chat.courier import Courier
from bot.chat.lateness import Lateness
from bot.chat.mentions import Mentions
from bot.chat.retries import Retries
from bot.chat.survey import Survey
from bot.referee.referee import Referee
from bot.workers.pool import Pool


class Services(commands.AutoShardedBot):
    referee: Referee
    courier: Courier
    survey: Survey
    attachments: Attachments
    mentions: Mentions
    lateness: Lateness
    retries: Retries
    workers: Pool  # for odds and other heavy work that a user waits for
    exchanges: set[asyncio.Task[Any]]  # the interactions that are being served


Interaction = discord.Interaction[Services]
