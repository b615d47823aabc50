"""How a design is written. Case does not matter, and `markup` has taken out the italics.

    design   = [name] "{" items "}" [items]           or with [ ]
             | [name (":" | new line)] items
    items    = item {separator item}                  Abilities need no separator
    item     = [heading] (ability | phrase)           a heading covers the phrases after it too
    ability  = name [brackets] [":" | "=" | "-"] number ["APs" | "shots"] {brackets}
    brackets = "(" term {"," term} ")"
    term     = cost | outright | [heading] phrase
    phrase   = words [figure]
    figure   = ("+" | "-") number ["FC" | "HP"]       in brackets or not

SEPARATOR and ABILITY are matched against an item's outline, in which brackets are blank inside.
"""

import re


def _rule(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_HP = r"(?: hps? | hero\ points? | pts? | points? )"
_FC = r"(?: fc | factor\ cost )"
_UNIT = rf"(?: {_HP} | {_FC} )\b"

HEADING = _rule(r"""
    \b (?=[a-z]) (?: misc(?:ellaneous|\.)?\ )?
    (?: (?P<either>     bonuses\ (?:and|&)\ limitations )
      | (?P<bonus>      bonus(?:es)? )
      | (?P<limitation> limitations? )
      | (?P<advantage>  advantages? )
      | (?P<drawback>   drawbacks? )
      | (?P<note>       notes? )
      | (?P<abilities>  powers? | skills? | attributes? ) (?!\ ?:\ ?\d)   # not "Mystic Power: 8"
    )\ ?:
""")
SEPARATOR = _rule(r"""
      [;\n]
    | , (?! (?<=\d,) \d{3}\b )                             # but not that of "1,000 miles"
    | \. (?: (?<=[\d)].) | (?<=[a-z]{3}.) ) \ (?=(?-i:[A-Z]))  # nor the stop of "Dr. Light"
""")

ABILITY = _rule(r"""
    (?P<name> [^\W\d] [^\d:=(]*? ) \ ? (?P<kind> \(_*\) )?
    \ ? (?: (?P<colon>[:=])\ ? | (?P<dash> -\ | (?<!\ )- ) )?
    (?<!\ -) (?<!\+) (?<!\+\ ) (?P<number> \d{1,6} )
    (?: \ ? (?P<unit> aps? | shots? ) )?
    (?P<brackets> (?: \ ? \(_*\) )* ) (?= \ | $ )
""")
COST = _rule(r"(?P<base> \d{1,4} ) \ ?/\ ? (?P<factor> \d{1,2} )")
_BC = r"(?: bc | base(?:\ cost)? )"
_FACTOR = rf"(?: {_FC} | factor )"
_THEN = r"(?: \ ?[,;/]\ ? | \ (?:and\ )? )"
PRICES = tuple(
    _rule(rf"{first} {_THEN} {second} \.?")
    for base in (rf"(?: {_BC} [\ :=]* )? (?P<base>\d{{1,4}})", rf"(?P<base>\d{{1,4}}) \ ?{_BC}")
    for factor in (rf"{_FACTOR} [\ :=]* (?P<factor>\d\d?)", rf"(?P<factor>\d\d?) \ ?{_FACTOR}")
    for first, second in ((base, factor), (factor, base), (base, r"(?P<factor>\d\d?)"))
)
"""A cost where nothing else can be meant, as in the price form: “BC 10 FC 3” or “30, 10”."""
OUTRIGHT = _rule(rf"(?: =\ ? | costs?:?\ | (?=\d+\ ?{_HP}) ) (?P<points> \d{{1,6}} ) (?:\ ?{_HP})?")

FIGURE = _rule(rf"""
    (?: ^ | (?<=[\ :]) | (?=\() ) (?P<open> \( )?
    (?: (?P<fc_first> {_FC} ) \ ? )? (?P<sign> [-+] )? (?P<amount> \d{{1,4}} )
    (?: \ ? (?: (?P<fc> {_FC} ) | (?P<hp> {_HP} ) ) )? (?(open) \) ) $
""")
STRAY_FIGURE = _rule(rf"""
      \d\ ?{_UNIT} | \b{_FC}$ | \b(?: {_FC} | bc | base(?:\ cost)? | factor ) [\ :]* [-+]?\d
    | (?: ^ | \( ) {COST.pattern}
    | (?<!\w) [-+]\ ?\d+ (?! [\d%] | \ ?(?: (?-i:[a-z]) | cs | column | r?aps? | [aeor]v\b ) )
""")
"""What would change the price if it were read, and so may not pass as part of the words."""

HARDENED = _rule(r"hardened (?:\ defen[sc]es?)? (?: :?\ \(? \+2 (?:\ ?fc)? \)? )?")
LINKED = _rule(r"link(?:ed|ing)?\b (?P<to> .* )")
ADVICE = _rule(r"rec(?:ommended|\.)?\ str\b")
"""Write-ups give the Str that a weapon needs as if it were an Ability."""
