"""The only write path: fights, characters, healing, deadlines, and who may do what. It knows no Discord.

An operation is a plain function of a `Call`. It runs whole inside one transaction, and a `Refusal` discards it.
"""
