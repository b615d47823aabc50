"""Lensman work habits, field work and breakdowns."""

from bot.common.reference import RuleEntry

ENTRIES = (
    RuleEntry(
        "Long days",
        """
        - People normally work 8 hours a day. At 16 they finish in half the time.
        - Each morning of that, roll HT or be as tired as after sleeping half the night. With
          Doesn't Sleep, roll weekly.
        - Only time off gets that fatigue back, and it costs 1d days.
        """,
        """
        - There are no weekends. A missed roll is 2 fatigue, out of ST, or out of FP for a 4th
          edition character.
        - The roll is skipped while the person has no more than 8 hours of work booked.
        - Time off idles only the tired person, and is forced when they have no fatigue left.
        """,
        pages="Basic Set p. 134, for lost sleep",
        commands="/character hours, /character rest",
        also="Overtime, Fatigue, Working day, Doesn't Sleep",
    ),
    RuleEntry(
        "Cutting corners",
        """
        - Every 5% shaved from a job's normal time is −1 to its roll. Doing a month's work in
          three weeks is −5.
        """,
        """
        - Order it for one step, before any work is done on it, in multiples of 5% up to 95%.
        - The step has to finish with a skill roll, and testing cannot be hurried.
        - It combines with long days. A month is 28 days.
        """,
        commands="/invent rush",
        also="Rush, Rushing",
    ),
    RuleEntry(
        "Secret rolls",
        """
        - The bot hides the dice for theory, blueprints, prototypes, tests, redesigns and
          burn-out. The hours that theory takes are rolled in the open.
        - Players learn only what their characters would notice, when they would notice it: a
          delay, a fresh start, a gremlin that turns up, or a notebook's saving on the bill.
        - The setting open_rolls puts the dice on the table.
        """,
        commands="/gm secrets, /campaign settings",
        also="Secrets, Open rolls",
    ),
    RuleEntry(
        "Modifying a gadget",
        """
        - To alter someone else's work you need a whole, undamaged example and 1d hours, and must
          make two rolls on the right Mechanic speciality.
        - How far it can be altered is up to the GM.
        """,
        """
        - The bot says how many hours it took, and leaves moving the clock to the GM.
        - If you fail, those hours are gone, but you can have another go.
        """,
        commands="/field modify",
        also="Modify",
    ),
    RuleEntry(
        "Overloading",
        """
        - Roll once, on whichever skill the GM thinks fits. Each point you succeed by is 10% more
          performance, so an exact success runs but gains nothing.
        - Succeed critically and it gives 1d times its usual output, or 3d times if you rolled a 3.
        - On a failure the device burns out. On a critical failure it blows up.
        - The GM decides how long it lasts, which may be a single use. Or roll 3d at each use: it
          dies when the total is under the count of uses.
        """,
        """
        - The 3 is read from the skill roll's own dice.
        - A critical success never gives less than its margin would have. The bot says which it
          used.
        - The roll for dying is secret, and comes before the use.
        """,
        commands="/field overload, /field burnout, /device use",
        also="Overload, Burn-out",
    ),
    RuleEntry(
        "Salvage",
        """
        - To take a part out of another device, make the repair roll with +3. If you miss, the
          part is spoiled.
        - From a dead device this is salvage. From a live one it is cannibalising, and that
          device no longer works.
        """,
        "- Each part allows a single attempt.",
        commands="/field salvage",
        also="Cannibalising",
    ),
    RuleEntry(
        "Reliability",
        """
        - Under this optional rule a device has a reliability number, and a rate that says how
          often 3d is rolled against it.
        - Someone who looks after it regularly adds a fifth of their Mechanic, in the fitting
          speciality.
        - A roll above the number starts a fault, and the device breaks one period later. Only
          on a critical failure does it break on the spot.
        - The amount by which the roll missed is the fault's severity.
        """,
        """
        - Rolling the number exactly is safe. 17 and 18 are faults whatever the number, of
          severity at least 1.
        - A device has one tender, whose bonus rounds down. A default serves if they lack the skill.
        - A device with a fault makes no more of these rolls until it is put right.
        - A relief tender does all that the tender would, while the tender is away.
        - The rate can also be "per use" or "none". A fault's period is then one day.
        - A docked or mothballed device makes none of these rolls, and its fault gets no worse.
          Repairs go on in dock.
        """,
        """
        - The example writes its tender's bonus as 15/3, yet reaches 13 from 10. That is 15/5,
          as in the rule and the bot.
        """,
        commands="/device add, /device show",
        also="Maintenance, Tending, Breakdowns, Faults",
    ),
    RuleEntry(
        "Patching and repair",
        """
        - Before a faulty device breaks you can try a patch, at your skill less the severity.
        - Critical success ends the fault. Success buys one period more, so that it breaks in two.
          Failure changes nothing. Critical failure breaks it immediately.
        - Once broken it does nothing until someone makes that same roll. Then its reliability
          rolls start again.
        """,
        """
        - You can patch once each period for as long as you keep succeeding. The setting
          patch_tries allows only one patch for each fault.
        - You can try a repair once each period, and a critical failure does no extra harm. If the
          target would be under 3, the GM decides.
        """,
        """
        - The rule allows one patch, but its example patches on two days running. The bot follows
          the example.
        """,
        commands="/device fix",
        also="Patch, Repair, Severity",
    ),
)
