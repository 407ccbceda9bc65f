"""Discord: the client, the renderer, answering interactions and delivering what is owed."""
