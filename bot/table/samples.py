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
Ann /vehicle add name: Dauntless area: 3000 tl: 10 dr: 100
GM /todo
GM presses Approve
Ann /vehicle refit vehicle: Dauntless features: blackout paint
GM /todo
GM presses Approve
GM /device add name: Bergenholm drive reliability: 14 rate: daily tender: Thorndyke
    aboard: Dauntless
GM /device add name: Primary beam reliability: 9 rate: daily tender: Thorndyke aboard: Dauntless
GM /device add name: Wall shield reliability: 12 rate: daily tender: Cardynge aboard: Dauntless
Bob /device add name: Air plant reliability: 16 rate: weekly tender: Cardynge aboard: Dauntless
GM /todo
GM presses Approve
GM /invent add name: Thought screen complexity: average step: theory hours_left: 4
    character: Cardynge skills: Physics
GM /invent add name: Ultra-radio complexity: simple step: production character: Thorndyke
    base_price: 2,000
GM /inventory add item: Ultra-radio copies: 4
Ann /inventory sell item: Ultra-radio copies: 1 price: 2,500
GM /todo
GM presses Approve
Ann /invent build project: Ultra-radio copies: 3 paid_labour: yes
Ann presses Pay
GM /time advance by: 2 days
""",
    proposal="""
Ann /invent propose name: Spy-ray pitch: A tight ultrawave beam that sees through a hull.
    complexity: average skills: Physics parts_cost: 2,500
""",
    to_try="approve the Spy-ray, and then pay for it as Ann",
)

DC_HEROES = Sample(
    server="Hall of Heroes",
    earlier="""
GM /campaign start name: Harbour City game: DC Heroes
Ann /character add name: Kestrel gadgetry: 8 wealth: 9 hero_points: 120
Bob /character add name: Tinker gadgetry: 10 wealth: 12 hero_points: 150
GM /gadget add taken_away: yes recipient: Kestrel
    design: Stun pistol {Body: 4, EV: 6, Range: 4, Ammo: 6, R#: 3}
GM /gadget add taken_away: no recipient: Tinker design: Exo-frame {Body: 7, //Str: 8//, R#: 2}
GM /time advance by: 1 day
Bob /gadget propose taken_away: yes design: Rocket pack {Body: 5, Flight: 7 (10/3), R#: 3}
GM /todo
GM presses Approve
Bob /gadget parts gadget: Rocket pack rolled: 10+9
Bob /gadget build gadget: Rocket pack time: 1
Bob presses Install all
Ann /character edit name: Kestrel gadgetry: 9
GM /todo
GM presses Approve
""",
    proposal="""
Ann /gadget propose taken_away: yes
    design: Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}
""",
    to_try="approve the Grapple, and then buy its parts as Ann",
)

GURPS_4E = Sample(
    server="Inventors' Club",
    earlier="""
GM /campaign start name: Dockside Labs game: GURPS 4e funds: 750k
Ann /character add name: Ingrid skills: IQ 14. Advantages: Gadgeteer.
    Skills: Engineer/TL8 (Electronics) 18, Electronics 15, Mechanic 14
Bob /character add name: Mateo skills: Engineer/TL8 (Robotics) 20, Electronics 14, Mechanic 15
GM /device add name: Van reliability: 11 rate: weekly tender: Mateo
Ann /combine propose name: Scout vest kind: special parts: Vest, $1,500; Sensor, $500
    tasks: Electronics
GM /todo
GM presses Approve
Ann /todo
Ann presses Pay
Bob /craft propose name: Survey drone pitch: A flying camera that maps a building by itself.
    complexity: average retail: 8,000 skills: Engineer (Robotics)
GM /todo
GM presses Approve
GM /time advance by: 9 days
""",
    proposal="""
Ann /craft propose name: Wall scanner pitch: A handheld radar that sees through a wall.
    complexity: average retail: 2,000 skills: Engineer (Electronics)
""",
    to_try="approve the Wall scanner, and then open it from the board as Ann",
)

SAMPLES = {"lensman": LENSMAN, "dc-heroes": DC_HEROES, "gurps-4e": GURPS_4E}
