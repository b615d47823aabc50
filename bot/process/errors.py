"""Faults that the host must fix, each told in one line."""

PORTAL = "https://discord.com/developers/applications"
WHERE = f"Get one at {PORTAL} (Bot, then Reset Token), and put DISCORD_TOKEN=<token> in .env."


class HostError(Exception):
    status = 1


class SettingsError(HostError):
    """Restarting cannot help, and the exit status (EX_CONFIG) tells a supervisor so."""

    status = 78


def missing_token() -> SettingsError:
    return SettingsError(f"DISCORD_TOKEN is not set. {WHERE}")


def wrong_token() -> SettingsError:
    return SettingsError(f"DISCORD_TOKEN is not a token that Discord accepts. {WHERE}")
