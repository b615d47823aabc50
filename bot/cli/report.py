"""The doctor's findings, a line for each."""


class Report:
    def __init__(self) -> None:
        self.sound = True

    def ok(self, check: str, finding: str) -> None:
        print(f"ok   {check}: {finding}", flush=True)

    def fix(self, check: str, remedy: str) -> None:
        self.sound = False
        print(f"FIX  {check}: {remedy}", flush=True)
