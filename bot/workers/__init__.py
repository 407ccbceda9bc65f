"""Heavy work runs in processes that leave once idle, so the bot keeps neither their memory nor their mistakes.

A request is one line on standard input. Its answer is a length in four bytes, then that many bytes.
"""

LENGTH = 4
