"""A party that also uses scenario files, drafts, copies, reserves, the cast, forms, rulings and plans."""

from benchmarks.party import MAIN, Party, buttons
from benchmarks.rig import Json
from bot.engine.scenario import file
from bot.rules import RULESETS, scenarios
from wire import Message, Reply, User

NEMESIS = "Nemesis"
EXTRA = "Extra"
KEPT = "SELECT name FROM cast_members WHERE table_id = ?"
SAVED = "SELECT 1 FROM scenarios WHERE guild_id = ? AND name = ?"


class Troupe(Party):
    uses_forms = True

    async def open_lobby(self) -> None:
        """Prepare a fight in private, from a file. A villain of the last one comes back, and a copy comes late."""
        if self.fights:
            await self.order("cast keep", who="villains")
        else:
            await self.order("table gm", user=self.gm)
        kept = [name for (name,) in self.rig.sql(KEPT, int(self.channel.id))]
        if kept and NEMESIS not in kept:
            await self.order("gm set", target=kept.pop(), field="name", value=NEMESIS)
        await self.order("gm heal", target=NEMESIS)
        title = await self.import_scenario()
        await self.order(f"{self.ruleset} start", scenario=title, draft=True)
        await self.order("cast bring", who=NEMESIS)
        await self.add_reserve()
        for name in [name for name in kept if name != NEMESIS][:1]:
            await self.order("cast drop", who=name)
        await self.order("fight reveal")

    async def import_scenario(self) -> str:
        """Import this party's scenario, in place of the last fight's copy of it, and return its name."""
        assert self.channel.guild
        name = f"Episode {self.channel.name}"
        content = file.write(scenarios(self.ruleset)[self.scenario], RULESETS[self.ruleset]).encode()
        for _ in range(20):  # a kill may come after the bot has said that it is thinking
            await self.order("fight import", file=("episode.toml", content), name=name)
            if self.rig.sql(SAVED, int(self.channel.guild.id), name):
                return name
        raise TimeoutError(f"{self.scenario} cannot be imported: {self.gm.transcript()[-500:]}")

    async def add_reserve(self) -> None:
        """Have a copy of the first thing on the shelf arrive in round 2."""
        like = next(iter(RULESETS[self.ruleset].shelf))
        for _ in range(20):
            await self.order("fight add", like=like, name=EXTRA, round=2)
            if self.rig.state(self.gm).reserves:
                return
        raise TimeoutError(f"{like} cannot be added: {self.gm.transcript()[-500:]}")

    async def choose(self, user: User, message: Message, options: list[Json]) -> tuple[Json, Reply]:
        """Now and then try something else, or plan ahead."""
        luck = self.random.random()
        others = [each for each in options if each["custom_id"].startswith("other:")]
        if others and luck < 0.1 and (await self.click(user, message, others[0])).modal:
            return others[0], await self.submit(user, What="Swing from the chandelier")
        if 0.1 <= luck < 0.2 and user is self.player:
            return await self.plan_then_choose(message, options)
        return await super().choose(user, message, options)

    async def plan_then_choose(self, message: Message, options: list[Json]) -> tuple[Json, Reply]:
        for button in buttons(message, "plan"):
            planner = (await self.click(self.player, message, button)).original
            if planner and (attacks := [each for each in buttons(planner, "plan-do") if each["style"] == MAIN]):
                self.plans += 1
                await self.click(self.player, planner, attacks[0])
        return await super().choose(self.player, message, options)
