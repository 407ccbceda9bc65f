import asyncio

from bot.referee.access import Who
from bot.referee.call import Caller
from bot.referee.referee import Referee


async def test_one_servers_burst_does_not_go_ahead_of_anothers_press(tmp_path):
    referee, order = await Referee.open(tmp_path / "fracas.db", lambda: 0), []
    try:
        callers = [Caller(guild=1, channel=1)] * 50 + [Caller(guild=2, channel=2)]
        jobs = (referee.handle(each, "", lambda call: order.append(call.caller.guild), Who.ANYONE) for each in callers)
        await asyncio.gather(*jobs)
    finally:
        await referee.close()
    assert order.index(2) == 1
