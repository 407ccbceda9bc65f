"""The host's settings, from the environment or a .env file."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Literal

from pydantic import PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.engine.refusal import Refusal
from bot.referee import durations


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    fracas_database: Path = Path("fracas.db")
    fracas_dev_guild: PositiveInt | None = None
    fracas_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    fracas_forget_after: timedelta | None = None

    @field_validator("fracas_forget_after", mode="before")
    @classmethod
    def in_words(cls, span: object) -> object:
        try:
            return durations.read(span.strip("\"'")) if isinstance(span, str) else span
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    @field_validator("fracas_log_level", mode="before")
    @classmethod
    def any_case(cls, level: str) -> str:
        return level.strip().upper()

    @field_validator("fracas_database")
    @classmethod
    def from_home(cls, path: Path) -> Path:
        return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on an unknown user)

    @property
    def token(self) -> str:
        """The bare token. Docker's --env-file keeps quotes, and Discord's examples put "Bot " in front."""
        return self.discord_token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip()
