"""Several gadgets made into one."""

from bot.common.reference import Book, RuleEntry

BOOK = Book(
    "Combining gadgets",
    "combining",
    "Combining Gadgets, by John Freiler (1996), for GURPS 3rd edition",
    also="Combining, Combine",
)

ENTRIES = (
    RuleEntry(
        "Combination tasks",
        """
        - If the GM allows a combination, it is one of three kinds: a hasty lash-up, a special
          modification, or a production model.
        - The GM names the skills involved. Each is a task, at +1 if trivial, 0 if typical, −2 if
          unusual, −4 if difficult, and −6 if bizarre or hard.
        - Bad tools are a further penalty, such as −2 for a mini tool kit. Work that uses no tools,
          like programming, escapes it.
        - The GM is free to make the result heavier, dearer or less efficient, or to insist that
          a computer runs it.
        """,
        """
        - The bot rolls out of sight. A gadget that is going to let you down is reported just like
          a good one, so you are offered no retry.
        - The weakest skill is found after every modifier.
        """,
        commands="/combine propose",
        also="Tools, Task difficulty",
    ),
    RuleEntry(
        "Hasty combinations",
        """
        - If there is time to test it, one roll is made, on the weakest task. Missing by 1 gets
          through the test, then fails when it matters. A critical failure ruins some of the parts.
        - If not, each task has its own roll. Missing by 1 or 2 goes unnoticed until it is used,
          and a critical failure ruins that task's part.
        - Every new attempt is at a further −2.
        - All parts but the heaviest weigh 10% more. Parts of 20, 10 and 2 lb make 33.2 lb.
        - Each part runs on its own cells, which the GM may have it use up to ten times as quickly.
        """,
        """
        - A worse miss is plain to see and harms nothing. Only such known failures can be retried,
          and each task counts its own retries.
        - A critical failure is never a near miss. A critical success earns nothing extra.
        - The GM can choose which parts are ruined. Otherwise it is the one being worked on.
        - It costs what its parts cost, and takes as long as the GM says. Cells last as normal
          unless the GM sets a drain.
        """,
        commands="/combine quote, /combine propose, /combine next",
        also="Hasty, Near miss",
    ),
    RuleEntry(
        "Special modifications",
        """
        - This is careful work, normally unhurried and with the right tools. Set tasks as usual and
          roll once, on the weakest.
        - On a failure the job is beyond this character. On a critical failure it seems fine, but
          something is wrong inside.
        - Weights simply add, and one cell powers the lot.
        - All parts but the dearest cost 10% more.
        - Designing, building and testing take twice the square root of the cost in man-hours, or
          longer. Parts of $1,500, $400 and $100 make $2,050 and 90.6 man-hours.
        """,
        """
        - The hours use the cost after mark-up, and come out of the builder's day.
        - Another attempt needs the GM's permission.
        """,
        commands="/combine quote, /combine propose, /combine allow",
        also="Special, Hidden flaw",
    ),
    RuleEntry(
        "Production combinations",
        """
        - A factory model is never rolled for.
        - All parts but the heaviest weigh 20% less, and all but the dearest cost 20% less. Parts
          of 10, 5 and 1 lb make 14.8 lb.
        - It shares one cell, as a special modification does. You may allow for the weight and
          price of the cells.
        """,
        """
        - If parts tie for heaviest or dearest, just one keeps its full figure, so three 5 lb parts
          make 13 lb. The heaviest need not be the dearest.
        """,
        commands="/combine quote, /combine catalogue, /combine buy",
    ),
    RuleEntry(
        "Equipment as parts",
        "- Any gadgets that a character has can go into a combination.",
        """
        - An imported sheet's equipment can be named as parts, and brings its weight, its cost and
          any cell drain in its notes.
        - The builder's own is not charged for. The sheet stays as it is, so cross the items off.
        """,
        commands="/combine propose, /character import",
        also="Equipment, Gear",
    ),
    RuleEntry(
        "Power cells",
        """
        - Each size holds ten times the last. Counted in A cells: AA is 0.1, B 10, C 100, D 1,000
          and E 10,000.
        - To share a cell, turn each part's drain into A cells over the same period, and add them.
          The new cell's capacity over that sum is how many periods it lasts.
        - A part can keep its own cell instead, and one that is powered by the shot generally does.
        - You may take off the weight of the cells that come out, and add the one that goes in.
        - AA is $2 and 0.000125 lb; A $10, 0.0025 lb; B $30, 0.05 lb; C $100, 0.5 lb; D $500, 5 lb;
          E $2,000, 20 lb (10 lb by one account). The 4th edition adds F: 100,000 A cells, $20,000
          and 200 lb.
        - In the 4th edition, AA is $1 and 0.0005 lb; A $2, 0.005 lb; B $3; C $10; and D $100. The
          other figures are the same.
        """,
        """
        - Only steady drains are shared. Life is given exactly, and also cut to whole hours, for
          each size of cell worth considering.
        - A campaign whose game is GURPS 4e uses that edition's cells. A combination keeps those
          that it was proposed with.
        """,
        """
        - An AA a week, a B an hour and a C a day empty a D cell in 70.6 hours. The source calls
          that 3 days, and the bot does not round up.
        """,
        commands="/combine quote",
        also="Cells, Batteries, Battery life",
    ),
)
