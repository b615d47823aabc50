import subprocess
import sys


def test_a_worker_that_reads_a_sheet_loads_no_other_game():
    script = "import sys, bot.games.gurps.sheets; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[2] for name in loaded if name.startswith("bot.games.")} == {"gurps"}
