"""Pictures. `pool` asks for one. The rest is the worker that draws it, which imports little to start quickly."""
