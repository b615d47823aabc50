"""A sample campaign for each game, set up by the commands that a real table would type.

`gadgeteer table` serves one of them, and `gadgeteer doctor --channel` posts the cards of all.
"""

from typing import NamedTuple

SEED = 1
"""For the dice of what has been played so far, so that it always comes out the same."""


class Sample(NamedTuple):
    server: str
    earlier: str
    """What has been played so far."""
    proposal: str
    """The command whose card is waiting for the GM."""
    to_try: str


LENSMAN = Sample(
    server="Galactic Patrol",
    earlier="""
GM /campaign start name: The Dauntless game: Lensman tech_stage: 1 funds: 250k
Ann /character add name: Thorndyke skills: Physics 15, Engineering (Ultrawave) 18, Mechanic 16
Bob /character add name: Cardynge
    skills: Physics 19, Mathematics 20, Engineering (Ultrawave) 14, Electronics 14, Mechanic 13
GM /device add name: Bergenholm drive reliability: 14 rate: daily tender: Thorndyke
GM /device add name: Primary beam reliability: 9 rate: daily tender: Thorndyke
GM /device add name: Wall shield reliability: 12 rate: daily tender: Cardynge
Bob /device add name: Air plant reliability: 16 rate: weekly tender: Cardynge
GM /todo
GM presses Approve
Bob /combine propose name: Scout suit kind: special parts: Armor, $1,500; Sensor, $500
    tasks: Electronics
GM /todo
GM presses Approve
Bob /todo
Bob presses Pay
""",
    proposal="""
Ann /invent propose name: Spy-ray pitch: A tight ultrawave beam that sees through a hull.
    complexity: average skills: Physics parts_cost: 2,500
""",
    to_try="approve the Spy-ray, and then pay for it as Ann",
)

DC_HEROES = Sample(
    server="Justice League",
    earlier="""
GM /campaign start name: Hub City game: DC Heroes
Ann /character add name: Kestrel gadgetry: 8 wealth: 9 hero_points: 120
Bob /character add name: Tinker gadgetry: 10 wealth: 12 hero_points: 150
Bob /gadget propose taken_away: yes design: Rocket pack {Body: 5, Flight: 7 (10/3), R#: 3}
GM /todo
GM presses Approve
Bob /gadget parts gadget: Rocket pack rolled: 10+9
Bob /gadget build gadget: Rocket pack time: 1
Bob presses Install all
""",
    proposal="""
Ann /gadget propose taken_away: yes
    design: Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}
""",
    to_try="approve the Grapple, and then buy its parts as Ann",
)

SAMPLES = {"lensman": LENSMAN, "dc-heroes": DC_HEROES}
