"""DC Heroes gadgets and Wealth Checks."""

from bot.common.quantities import show_duration
from bot.common.reference import Book, RuleEntry
from bot.games.dc_heroes.rules import tables
from bot.games.dc_heroes.rules.construction import WEEK_APS, duration

BOOK = Book(
    "DC Heroes gadgets",
    "dc-heroes",
    "the Tales of Justice campaign's gadget procedure, for DC Heroes 3rd edition",
    "The game's own tables were gathered from fan sites and software, not from the rulebook.",
    also="DC Heroes, MEGS",
)

_FEW_APS = "\n".join(
    f"- At {aps} AP{'s' * (aps > 1)}, Factor Costs 1 to 10 cost "
    f"{', '.join(str(tables.purchase(aps, factor)) for factor in range(1, 11))}."
    for aps in range(1, 6)
)
_MANY_APS = ", ".join(f"{aps}: ×{each}" for aps, each in enumerate(tables.MANY_APS, 6))
_AMMO = ", ".join(f"Ammo {shots}: {points} HP" for shots, points in tables.AMMO.items())
_TIMES = ", ".join(f"{aps}: {show_duration(duration(aps))}" for aps in range(WEEK_APS + 1))

ENTRIES = (
    RuleEntry(
        "Gadget design",
        """
        - Only a character with Gadgetry can build. They design the gadget, get it approved, work
          out its Hero Points, buy parts and put it together, in that order.
        - Write down each Attribute, Power and Skill with its APs and any bonuses or limitations.
          Every gadget has Body. Gadgets alone may also have any of AV, EV, OV and RV.
        - Mark an Attribute that replaces its user's own with italics, an underline, or slashes,
          as in //Str: 5//.
        - Say whether it can be Taken Away. A name all in capitals means that it cannot.
        - It may have advantages and drawbacks that suit a thing, such as Area Knowledge or Loss
          Vulnerability, but not those that suit a person, such as Dark Secret or Public Identity.
        - Needing fuel can be measured in shots, time or distance.
        - Making it work for its owner only becomes −18 Column Shifts on the defences of whoever
          uses it.
        """,
        """
        - The bot has no price list for Powers and Skills. Give the Base and Factor Cost from your
          book, as in Swinging: 6 (5/2), or when it asks. The campaign remembers those approved.
        - A limitation or drawback with no figure counts for nothing, and the GM is told of it.
        """,
        commands="/gadget price, /gadget propose",
        also="Gadgetry, Taken Away, Italic Attributes, Drawbacks, Owner only, Sparkliness",
    ),
    RuleEntry(
        "Gadget approval",
        """
        - A GM accepts the design, rejects it, or sends it back to be changed, and says whether it
          takes Genius.
        - An Ability that draws on its user's Attributes has to be cleared specially.
        - The plans are kept, for building another or mending this one.
        """,
        """
        - One GM's word is enough. Changing the design cancels it.
        - A copy skips the design, but needs its own parts, building and Hero Points. A price
          that the GM sets is for one gadget, unless they set the copy cost too.
        """,
        commands="/gadget propose, /gadget copy",
        also="Genius",
    ),
    RuleEntry(
        "Gadget cost",
        """
        - Price it like a new character: for each Ability, the Base Cost plus the AP chart's figure
          for its Factor Cost.
        - Factor Cost is 7 for Dex, Int and Infl, and 6 for the other Attributes, with no Base
          Cost. AV, EV, OV, RV and Range are Base 5, Factor 1.
        - The R# shifts all Factor Costs. Add 2 for an italic Attribute, add 2 to Body for
          Hardened Defenses, and take off 2 for Linking.
        - Pay a quarter of the sum for a gadget that can be Taken Away and half for one that
          cannot, rounding up. Note the figure now, and pay when it is built.
        """,
        """
        - No Factor Cost falls below 1. For one over 10, the chart's figures for 10 and for the
          remainder are added. You may also state an Ability's cost yourself.
        - You give the size of each modifier: Flight: 8 (10/3, Winged -1), or Must refuel -5.
        - Drawbacks come off before dividing, and can at most halve the sum. The price is never
          under 1 Hero Point.
        """,
        commands="/gadget price",
        also="Hero Points, HP, Factor Cost, Hardened Defenses",
    ),
    RuleEntry(
        "AP Purchase Chart",
        f"""
        {_FEW_APS}
        - From 6 APs, multiply the Factor Cost by the figure for the APs. {_MANY_APS}.
        - Each AP over 40 adds {tables.EACH_AP_OVER_40} to that figure.
        """,
        commands="/gadget price",
        also="AP chart",
    ),
    RuleEntry(
        "Ammo",
        f"- Limited shots are a drawback, which takes this off the sum. {_AMMO}.",
        """
        - A count between two rows is taken as the larger, and over 20 shots saves nothing.
        - Each use spends a shot, even one that breaks the gadget. An empty gadget cannot be used
          until it is reloaded, which is free unless the GM says otherwise.
        """,
        commands="/gadget price, /gadget reload",
        also="Ammo table, Reloading",
    ),
    RuleEntry(
        "Gadget fuel",
        "- A drawback can make a gadget need fuel after so many shots, hours or miles.",
        """
        - Write how long a load lasts: Refuel every 100 miles -5, or Recharge daily -5.
        - Time runs on the game clock, from when the gadget is ready or refuelled. Distance is
          what its player reports on using it.
        - Without fuel it cannot be used, and its always-on Abilities stop. Refuelling is free
          unless the GM says otherwise.
        - A daily R# check that falls due while it has no fuel is made once it is refuelled.
        """,
        commands="/gadget use, /gadget reload",
        also="Refuelling, Recharging",
    ),
    RuleEntry(
        "Reliability Number",
        """
        - A lower R# is better, and dearer. Each Factor Cost changes by +3 at R# 0, +2 at R# 2,
          +1 at R# 3, nothing at R# 5, −1 at R# 7, −2 at R# 9 and −3 at R# 11. No other R# exists.
        - If the first throw of an action is no higher than the R#, the action fails and the
          Ability falls to 0 APs. One that is always running checks daily.
        - To mend it, roll Gadgetry against its full APs and get back one AP for each RAP. This
          takes as long as installing, and costs no Hero Points.
        - It is unrelated to a Lensman device's reliability.
        """,
        "- A design that names no R# gets 5.",
        commands="/gadget use, /gadget repair",
        also="R#",
    ),
    RuleEntry(
        "Wealth Checks",
        """
        - A character gets one for each week of game time, and it has to cover everything: parts,
          rent, travel or informants.
        - For parts, OV and RV are the APs of the gadget's best Ability, plus 1 for each of its
          other Abilities, counting Body.
        - Any RAPs at all get you the parts. With none, the week's check is still used up.
        - Whoever the gadget is for can make the check, or provide the parts.
        """,
        """
        - Wealth is both AV and EV, and Hero Points cannot raise it.
        - The check comes back seven game days after it was used, and unused ones do not pile up.
          Its owner or a GM can mark it as spent elsewhere.
        - Gadget-only Attributes count as Abilities here. Advantages and drawbacks do not.
        - Any willing character can buy the parts with their own check.
        - With the setting living_expenses, every fourth week takes the check of each hero who has
          Wealth. If it is spent already, the next one goes instead.
        """,
        commands="/gadget parts, /wealth check, /wealth spend",
        also="Wealth, Buying parts, Living expenses",
    ),
    RuleEntry(
        "Building a gadget",
        """
        - Install Body, then each other Ability in turn. Roll Gadgetry as AV and EV against its APs
          as OV and RV. One RAP is enough.
        - Each takes a week, which is 18 APs of time. Before rolling, you can add APs of time for
          +1 AV and EV each, or drop them for −1 each.
        - Success takes its RAPs off the time, and Superspeed takes off its APs.
        - Failure uses all of the time and fits nothing. Trying again is 10 Hero Points.
        - The builder stops only for meals, sleep, washing and brief rests, including between
          Abilities. If distracted, the GM may slow the job or give the gadget quirks.
        - No part of it works until all of it does.
        """,
        """
        - Time never falls below 0 APs. The installations add up as durations, and you see each
          before you roll.
        - Hurrying cannot leave AV or EV under 1.
        - You learn the result when the time is up. Stopping early counts as a failure, and the
          next attempt waits out the time.
        - While at work, a builder cannot buy parts or use a gadget, unless a GM does it for them.
        """,
        commands="/gadget build, /gadget stop, /gadget distract",
        also="Installing, Construction, Superspeed",
    ),
    RuleEntry(
        "Duration chart",
        f"""
        - {_TIMES}.
        - Each AP over {WEEK_APS} doubles the time.
        """,
        commands="/gadget build",
    ),
    RuleEntry(
        "Paying for a gadget",
        """
        - The Hero Points, and 10 for each retry, fall due when the gadget is finished.
        - Usually the person who will own it pays. A teammate who has Leadership can chip in.
        """,
        """
        - The builder, the future owner or that teammate can pay, each by their own choice.
        - Retry fees are charged in full, never quartered or halved.
        - Until it is paid for, the gadget cannot be used.
        - A GM can add a gadget that a hero already has, for nothing, and can award Hero Points to
          one hero or to every player's.
        """,
        commands="/gadget pay, /gadget add, /character award",
        also="Leadership, Retry fee, Awards",
    ),
    RuleEntry(
        "Dice Actions",
        """
        - Find AV against OV on the Action Table, and reach that number on 2d10. On doubles you may
          throw again and add, but double 1 fails whenever it comes up.
        - Each further number along the row that you reach, from 11 upward, is a Column Shift that
          lowers the RV by a column.
        - The Result Table gives RAPs from EV against RV. N means none and A means the whole EV.
          Shifts beyond the 0 column are 1 more RAP each.
        - Hero Points spent beforehand add 1 each to AV or EV, up to the Ability's own APs.
        """,
        """
        - Sources disagree on shifts, so there is a setting, column_shifts. With meet, equalling a
          number counts. With beat you must pass it. With skip11, counting starts at 13.
        - You choose whether to throw again on doubles. When rolling for you, the bot always does.
        - The tables stop at 60, and AV and EV must be at least 1.
        """,
        commands="/action",
        also="Action Table, Result Table, Column Shifts, RAPs, Doubles",
    ),
)
