"""What the code that serves an interaction may use of the bot. `client.Fracas` provides it."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from bot.chat.attachments import Attachments
from bot.chat.courier import Courier
from bot.chat.deleted_channels import Survey
from bot.chat.interaction_age import InteractionAge
from bot.chat.mentions import Mentions
from bot.chat.refused_forms import RefusedForms
from bot.referee.referee import Referee
from bot.workers.pool import Pool


class Services(commands.AutoShardedBot):
    referee: Referee
    courier: Courier
    survey: Survey
    attachments: Attachments
    mentions: Mentions
    interaction_age: InteractionAge
    refused_forms: RefusedForms
    workers: Pool  # for odds and other heavy work that a user waits for
    exchanges: set[asyncio.Task[Any]]  # the interactions that are being served


Interaction = discord.Interaction[Services]
