"""A party that also uses drafts, the cast, forms, rulings and plans."""

from benchmarks.party import Party, buttons
from benchmarks.rig import Json
from wire import Message, Reply, User

NEMESIS = "Nemesis"
KEPT = "SELECT name FROM cast_members WHERE table_id = ?"


class Troupe(Party):
    async def open_lobby(self) -> None:
        """Each fight is prepared in private. The last one's villains are kept, and one of them comes back."""
        if self.fights:
            await self.order("cast keep", who="villains")
        kept = [name for (name,) in self.rig.sql(KEPT, int(self.channel.id))]
        if kept and NEMESIS not in kept:
            await self.order("gm set", target=kept.pop(), field="name", value=NEMESIS)
        await self.order("gm heal", target=NEMESIS)
        await self.order(f"{self.ruleset} start", scenario=self.scenario, draft=True)
        await self.order("cast bring", who=NEMESIS)
        for name in [name for name in kept if name != NEMESIS][:1]:
            await self.order("cast drop", who=name)
        await self.order("fight reveal")

    async def choose(self, user: User, message: Message, options: list[Json]) -> tuple[Json, Reply]:
        luck = self.random.random()
        others = [each for each in options if each["custom_id"].startswith("other:")]
        if others and luck < 0.1 and (await self.click(user, message, others[0])).modal:
            return others[0], await self.submit(user)
        if 0.1 <= luck < 0.2 and user is self.player:
            return await self.plan_then_choose(message, options)
        return await super().choose(user, message, options)

    async def submit(self, user: User) -> Reply:
        key = user.id, self.channel.id
        form = self.rig.table.modals[key]

        async def attempt() -> Reply:
            self.rig.table.modals[key] = form  # Discord's client keeps a form open until it is answered
            return await user.submit_modal(What="Swing from the chandelier")

        return await self.insist(attempt)

    async def plan_then_choose(self, message: Message, options: list[Json]) -> tuple[Json, Reply]:
        for button in buttons(message, "plan"):
            planner = (await self.click(self.player, message, button)).original
            if planner and (attacks := [each for each in buttons(planner, "plan-do") if each["style"] == 1]):
                self.plans += 1
                await self.click(self.player, planner, attacks[0])
        return await super().choose(self.player, message, options)
