"""A party that also uses drafts, the cast, forms, rulings and plans."""

from benchmarks.party import Party, buttons
from benchmarks.rig import Json
from wire import Message, Reply, User


class Troupe(Party):
    async def open_lobby(self) -> None:
        """Each fight is prepared in private, and the last one's villains are kept for the cast."""
        if self.fights:
            await self.order("cast keep", who="villains")
        await self.order(f"{self.ruleset} start", scenario=self.scenario, draft=True)
        for (name,) in self.rig.sql("SELECT name FROM cast_members WHERE table_id = ?", int(self.channel.id))[:1]:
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
