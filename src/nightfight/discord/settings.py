"""The `[discord]` section of the configuration file."""

import os

from pydantic import BaseModel, ConfigDict, PositiveInt, SecretStr

TOKEN_VARIABLE = "NIGHTFIGHT_DISCORD_TOKEN"


class DiscordSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    token: SecretStr | None = None
    # The ids of the users who are Storytellers of every table.
    storytellers: list[PositiveInt] = []

    def secret_token(self) -> str:
        """The environment's token, or else the file's; empty if there is neither."""
        from_file = self.token.get_secret_value() if self.token else ""
        return os.environ.get(TOKEN_VARIABLE, "").strip() or from_file.strip()
