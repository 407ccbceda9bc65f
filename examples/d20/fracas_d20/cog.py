"""/d20: `start` and `join` come ready made. These two are written out, since their options are the sheet's."""

from bot.kit.commands import Fracas, Interaction, Who, allow, arrange, usual_commands, write_character
from fracas_d20 import D20


async def setup(bot: Fracas) -> None:
    group = usual_commands(D20)

    @allow(Who.ANYONE)
    @group.command(description="Create a character, or change one of yours")
    async def character(
        interaction: Interaction, name: str, hp: int | None, attack: int | None, defence: int | None, skills: str | None
    ) -> None:
        await write_character(interaction, D20, name, hp=hp, attack=attack, defence=defence, skills=skills)

    @allow(Who.GM)
    @group.command(description="GM: add one NPC, or several alike")
    async def npc(
        interaction: Interaction, name: str, hp: int | None, attack: int | None, defence: int | None, count: int = 1
    ) -> None:
        await arrange(interaction, D20, "npc", name=name, count=count, hp=hp, attack=attack, defence=defence)

    bot.tree.add_command(group)
