"""The rules of 4th edition inventing, for /rules."""

from bot.common.reference import Book, RuleEntry

BOOK = Book(
    "GURPS 4e inventing",
    "gurps-4e",
    "the GURPS Basic Set, 4th edition, pp. B473-477 (Steve Jackson Games)",
    "None of these figures was checked against the book: they come from public summaries and"
    " software. Two independent sources agree on each, unless it is marked “one source” or"
    " “from memory”.",
    also="GURPS 4e, 4th edition, Crafting",
)

ENTRIES = (
    RuleEntry(
        "Invention classes",
        """
        - Simple: retail to $100, skill to 14, or software of Complexity 1-3. Rolls are at −6. A
          prototype takes 1d−2 days, in $50,000 of facilities.
        - Average: to $10,000, skill 15-17, or Complexity 4-5. Rolls are at −10; 2d days; $100,000.
        - Complex: to $1,000,000, skill 18-20, or Complexity 6-7 (that band: one source). Rolls are
          at −14; 1d months; $250,000.
        - Amazing: anything dearer, skill 21 or more, or Complexity 8 or more (that band: one
          source). Rolls are at −22; 3d months; $500,000.
        - Older technology is one class easier for each TL, down to simple.
        """,
        """
        - The bands suggest a class, and forbid nothing. The GM chooses.
        - A day is 8 working hours, and a month is 28 days.
        - A program's retail price is the GM's figure. Its age changes its class, but not its
          Complexity.
        """,
        pages="B473",
        commands="/craft quote",
    ),
    RuleEntry(
        "Concept rolls",
        """
        - The inventor gets one secret roll a day, with the class's modifier. Software takes −2 for
          each level of Complexity instead.
        - Where several skills are required, the lowest counts (one source).
        - Add +5 for a working model, or else +2 if it is known to exist; +1 to +5 for a variant;
          +1 or +2 for a good description; −5 for technology new to the campaign; and −5 for a TL
          ahead, which is as far as an ordinary inventor can go.
        - Weird Science may add +5 (one source), or +1 for a Gadgeteer (from memory).
        - A failure allows another try. A critical failure seems to succeed, but the theory is
          flawed.
        """,
        """
        - Each roll takes 8 of the inventor's hours. Assistants cannot help with it.
        - An attempt against less than 3 is refused, and costs nothing.
        """,
        pages="B473",
        commands="/craft propose",
        also="Flawed theory, Weird Science",
    ),
    RuleEntry(
        "Prototype rolls and facilities",
        """
        - Each attempt is a secret roll with all the Concept modifiers. Each assistant with skill
          20 adds +1, up to +4. Poor tools give −1 to −10.
        - The time is divided among the skilled workers, but is at least a day.
        - Facilities are bought first, by each inventor who rolls (one source). They cost triple a
          TL ahead, and a tenth given those of a related project of at least the same class.
        - An attempt costs the retail price, or triple a TL ahead (one source). A failure wastes it.
        - A critical failure does 2d or more to the inventor and the assistants, and destroys the
          facilities. They are rebuilt at full price (one source).
        - A flawed theory never works, and only a critical success exposes it.
        """,
        """
        - The time is rolled afresh for each attempt. Skilled workers are the inventor, and every
          assistant who has a required skill. Those at work when the attempt ends count in its roll.
        - Assistants carry on while the inventor is away, and the roll is still the inventor's.
        - Any work can be interrupted, and keeps its place in the queue for people's hours.
        - Projects are related if they share a required skill, unless the GM rules otherwise.
          Facilities belong to the campaign, and outlast an abandoned project.
        - With a flawed theory, attempts are billed and look like failures, and can still explode.
          Exposure returns the project to its concept, with its facilities.
        """,
        pages="B474",
        commands="/craft next",
        also="Facilities, Assistants",
    ),
    RuleEntry(
        "Bugs in the 4th edition",
        """
        - A critical success leaves none. Success by 3 or more leaves 1d/2 minor bugs, and any other
          success 1d/2 major and 1d minor ones.
        - Testing is one roll a week, at the operating skill −3. A success finds one bug, and a
          critical success all. A failure triggers any major bug.
        - A critical failure gives a false all-clear or, if the GM prefers, mimics a major bug (the
          latter: one source).
        - An unfound bug surfaces when an operating roll misses by 5 or more, and a major one on any
          critical failure too (one source).
        """,
        """
        - 1d/2 is rounded down, and so gives 0 to 3.
        - A bug that testing finds is fixed that week, for nothing, major ones first. One that a
          failure triggers has still to be found. One that surfaces in the prototype is fixed by
          the next week of testing.
        - The rolls go on when no bug is left, and a false all-clear reads like any quiet week.
        - A copy has the bugs that its design has when it is put to work, so testing also fixes
          the copies that are still in stock.
        - The names that the bot gives to bugs are its own suggestions.
        """,
        pages="B474",
    ),
    RuleEntry(
        "Copies in the 4th edition",
        """
        - Every figure here rests on one source.
        - A copy by hand takes half the prototype's time. It costs 20% of retail for parts, or 100%
          with labour.
        - A line costs 20 times retail. Its copies cost 20%, or 50% with labour, and each takes a
          seventh of the prototype's time, or an hour for each $100 of retail if that is less.
        """,
        """
        - The prototype's time is that of the attempt that worked, after dividing it among the
          workers. More hands do not speed up a copy.
        - Neither an ordinary inventor's tripling nor a Quick Gadgeteer's discount applies. Setting
          up a line takes no time.
        """,
        pages="B474",
    ),
    RuleEntry(
        "Gadgeteer",
        """
        - The classes are at 0, −2, −4 and −8, with no penalty for new technology. Software takes
          −1 for each level of Complexity (one source).
        - Any TL is allowed, at −5 for each above the inventor's.
        - Each TL above the campaign's adds $100,000, $250,000, $500,000 or $1,000,000 to the
          facilities, by class. Reuse costs a tenth, and needs at least the same class and TL (that
          condition: one source).
        - An attempt costs retail ×1, ×3, ×7, ×15 and so on, by TLs above the campaign's. Production
          takes that as the retail price.
        - Times are unchanged, but the work may be interrupted (one source).
        - Success by 3 or more leaves no bugs, and any other 1d/2 minor ones. Above the inventor's
          TL, each comes from the Gadget Bugs Table.
        - Analysing a gadget is a Concept roll that takes 1d×10 minutes. Modifying one is a
          Prototype roll that takes 1d hours (one source).
        """,
        """
        - The bot does not have the Gadget Bugs Table. The GM rolls on it, and writes the bug in.
        - Analysing and modifying cost nothing, and do not move the clock. A critical failure
          misleads the analyst, or wrecks the gadget that is being modified.
        - A modification's bugs surface in use, as a prototype's do. Unless the gadget is an
          invention, the operating roll is against the skill with which it was last modified.
        """,
        pages="B475-477",
        also="Gadget Bugs Table, Analysing a gadget",
    ),
    RuleEntry(
        "Quick Gadgeteer",
        """
        - As for a Gadgeteer, but a Concept roll takes 1d minutes. A prototype takes 2d minutes,
          1d−2 hours (at least 30 minutes), 1d hours or 4d hours, by class.
        - Scrounging, at 0, −2, −6 or −10 by class, makes the whole project cost (1d−1) × $100 (one
          source). Buying instead costs 1% of a Gadgeteer's facilities and attempts.
        - A critical failure ruins the parts (one source).
        - Analysing takes 1d minutes, and modifying 1d×10 minutes (one source).
        """,
        """
        - Quick work is done at once. The bot counts its minutes, and does not move the clock.
        - Sources differ on retries. Here a failed concept is tried again at once, and nothing
          explodes.
        - Scrounging takes an hour a try. Its parts survive a plain failure, and ruined ones are
          found and paid for again.
        - Facilities bought for quick work can be reused only for quick work.
        """,
        pages="B476",
        also="Scrounging",
    ),
    RuleEntry(
        "Inventors' skill defaults",
        """
        - Engineer has no attribute default. It is at −6 from a related skill: the matching
          Mechanic or Armoury, Electrician, or Electronics Repair.
        - Mechanic: IQ−5, the same Engineer−4, or Machinist−5. Machinist: IQ−5, or any Mechanic−5.
        - Electronics Repair: IQ−5, the same Electronics Operation−3, or Engineer (Electronics)−3.
          For Computers, also Computer Operation−5.
        - Electrician: IQ−5, or Engineer (Electrical)−3.
        - Armoury: IQ−5, or the same Engineer−4. Body Armor and Melee Weapons also have Smith−3 and
          Machinist−3, and Small Arms has Machinist−5.
        - Scrounging: Per−4 (one source).
        - Another speciality serves at −4, but never between armour and weapons (one source) above
          TL4 (from memory).
        """,
        """
        - The bot keeps armour and weapons apart at every TL.
        - An inventor may work by default. An assistant may not.
        """,
    ),
)
