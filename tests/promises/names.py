"""Public Python names as lines of text: `module:name(parameters)`, or a module alone."""

import importlib
import inspect

from pydantic import BaseModel

PUBLIC = ("bot.kit", "bot.kit.commands", "bot.engine.typed")


def parameters(thing, *, method):
    """`?` marks an optional one, and `=` one that goes by keyword alone."""
    found = [*inspect.signature(thing).parameters.values()][method:]
    lead = {
        inspect.Parameter.VAR_POSITIONAL: "*",
        inspect.Parameter.VAR_KEYWORD: "**",
        inspect.Parameter.KEYWORD_ONLY: "=",
    }
    return [lead.get(each.kind, "") + each.name + ("" if each.default is each.empty else "?") for each in found]


def is_method(owner, name):
    member = inspect.getattr_static(owner, name, None) if inspect.isclass(owner) else None
    return inspect.isfunction(member) and name not in getattr(owner, "__dataclass_fields__", {})


def describe(module, name, thing, *, method=False):
    plain = inspect.isfunction(thing) or (inspect.isclass(thing) and not issubclass(thing, BaseModel | Exception))
    signed = plain and not hasattr(thing, "__members__") and thing.__name__ != "Fracas"
    return f"{module}:{name}" + (f"({', '.join(parameters(thing, method=method))})" if signed else "")


def todays():
    for module in map(importlib.import_module, PUBLIC):
        own = [name for name, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__]
        for name in getattr(module, "__all__", own):
            if name.startswith("_"):
                continue
            yield describe(module.__name__, name, thing := getattr(module, name))
            if inspect.isclass(thing) and thing.__module__.startswith("bot.engine"):
                methods = [each for each in vars(thing) if not each.startswith("_") and is_method(thing, each)]
                yield from (describe(module.__name__, f"{name}.{m}", getattr(thing, m), method=True) for m in methods)
                yield from (f"{module.__name__}:{name}.{field}" for field in getattr(thing, "model_fields", ()))


def breach(line):
    """How today's code fails someone who wrote against that line, if it does."""
    path, _, promised = line.removesuffix(")").partition("(")
    module, _, name = path.partition(":")
    owner, thing, part = None, importlib.import_module(module), ""
    for part in name.split(".") if name else ():
        if inspect.isclass(thing) and part in getattr(thing, "model_fields", ()):
            return None
        if not hasattr(thing, part):
            return "it is gone"
        owner, thing = thing, getattr(thing, part)
    if "(" not in line:
        return None
    was, now = [each for each in promised.split(", ") if each], parameters(thing, method=is_method(owner, part))
    bare = [each.strip("=?") for each in now]
    positional = [each.strip("?") for each in was if each[0] not in "=*"]
    if [each.strip("?") for each in now[: len(positional)]] != positional:
        return f"its parameters are now {now}"
    for each in was:
        if each.strip("=?") not in bare or (each.endswith("?") and not now[bare.index(each.strip("=?"))].endswith("?")):
            return f"{each} is gone, or required"
    known = [each.strip("=?") for each in was]
    return next(
        (f"{e} is new and required" for e in now if e.strip("=?") not in known and e[-1] != "?" and e[0] != "*"), None
    )
