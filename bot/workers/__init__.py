"""Heavy work runs in processes that leave once idle, so the bot keeps neither their memory nor their mistakes.

The bot writes two frames to a worker's standard input: the name of a function, and the bytes to call it with. The
worker answers with one frame on its standard output. A frame is a length, and then that many bytes.
"""

HEADER = 4  # bytes, which hold the length


def frame(data: bytes) -> bytes:
    return len(data).to_bytes(HEADER) + data
