"""The changes that several features make: playing on, entering and leaving, decrees."""
