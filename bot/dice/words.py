"""The small words of dice notation, as patterns. `bot.dice.parse` puts them together."""

import re

from bot.common.names import DASHES


def _pattern(pattern: str) -> re.Pattern[str]:
    """Spaces in a pattern are layout, and “~” stands for one in the text."""
    return re.compile(pattern.replace("~", r"\ "), re.IGNORECASE | re.VERBOSE | re.ASCII)


_MINUS = f"[{DASHES}]"
_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))
_HIGH, _LOW = "highest|higher|high|best|top", "lowest|lower|low|worst|bottom"
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_COUNT = rf"(?:\d+|{'|'.join(_COUNTS)})"
_END = f"(?:{_HIGH}|{_LOW})"
_SELECTION = rf"""
    (?: ~(?:keep|drop)(?:~the)? (?: ~{_END}(?:~{_COUNT})? | ~{_COUNT}(?:~{_END})? )\b
      | ~?(?:k[hl]?|d[hl])\d+ | ~(?:k[hl]|d[hl])\b | k[hl]? | d[hl] | d\d+ )"""
_DICE = rf"""
    (?: (?P<count>\d++) (?P<gap>~(?= d(?:\d|%|f\b|ice\b|\b) ))? )?
    d (?: ice\b | (?P<sides> \d+ | % | f(?![a-z]{{2}}) | (?<=\d~d)~\d+ ) )?
    (?P<explode>!)? (?P<selection>{_SELECTION})?"""

SIGNS = {
    **dict.fromkeys(("+", "plus"), "+"),
    **dict.fromkeys((*DASHES, "minus"), "−"),
    **dict.fromkeys(("x", "×", "times"), "x"),
    **dict.fromkeys(("/", "÷", "divided by"), "/"),
    "*": "×",
    "!": "!",
}
"""Here “x” is GURPS's multiplier, and “×” is arithmetic's."""
DAMAGE_TYPES = {"crushing": "cr", "cutting": "cut", "impaling": "imp"}

TIMES = _pattern(r"(\d+) ~? \#")
DICE = _pattern(_DICE)
OPERAND = _pattern(
    rf"""~?(?: (?P<half> (?:½|1[/⁄]2) ~? d6? (?!\d|%|f) )
             | (?P<dice> {_DICE} )
             | (?P<number> (?: [1-9]\d{{0,2}}(?:,\d{{3}})+(?!\d) | \d+ ) (?:\.\d+)? | \.\d+ )
             | (?P<bracket> \( ) | (?P<minus> {_MINUS} ) | (?P<plus> \+ ) )"""
)
SIGN = _pattern(
    rf"""~?( [+*/÷×{DASHES.replace("-", "")}-] | (?<!~)!
           | (?:x|plus|minus|times|divided~by) (?= ~?(?:{_MINUS}?[\d(.½]|d\d|$) ) )"""
)
CLOSE = _pattern(r"~? \)")
NOTE = _pattern(r"~? \[ ( [^][\d]+ ) \]")
DAMAGE = _pattern(
    rf"""~?(?: \( ~? (?P<divisor> \d+(?:\.\d+)? | \.\d+ | 1/\d+ | ∞ ) ~? \)
             | \[ (?P<fragments> \d+d6? (?: (?:\+|{_MINUS})\d+ )? (?:[x×]\d+)? ) \]
             | (?P<kind> (?: pi(?:\+\+?|{_MINUS})? | aff|burn|cor|cr|cut|fat|imp|tox ) (?:~ex)?
                       | (?:{"|".join(DAMAGE_TYPES)})$ ) (?= [~(\[] | $ ) )"""
)
_SCALING = (
    "half|halves?|doubles?|triple|treble|quadruple|quarter|(?-i:max|min|maximum|minimum|average)"
)
_CRITICAL = "crit(?:s|ted|ical(?:ly)?)?"
# These are also words of a label, as in “half-elf” and “double axe”, so what follows them counts.
_VERBAL = rf"""
    \(? (?: twice | thrice | again | (?:once|one)~more | repeat(?:ed)? | separately
          | secretly | privately | in~(?:secret|private) | maxed
          | halved | quartered | squared | (?:doub|trip|treb|quadrup)led
          | (?:max|min)imi[sz]ed? | re-?roll\w* | {_COUNT}~times | (?:best|worst)~of~{_COUNT}
          | (?:take|use|ignore|discard)(?:~the)?~(?:highest|higher|lowest|lower|\d+s)
          | (?:add|subtract|less|(?:divide|multiply|multiplied)~by)~{_COUNT}
          | {_CRITICAL}~(?:hit|range|x?\d+)
          | (?: {_SCALING} | {_CRITICAL} | highest | lowest | secret | private
              | round(?:ed|ing)?~(?:up|down) )
            (?= $ | [),;.!] | [-~](?: \( | (?:damage|dmg|dice|total|result|it|that|the|on|if|for
                                       |vs|round\w*)\b ) ) )"""
INSTRUCTION = _pattern(
    rf"""~(?:
        (?P<target> (?: vs?\.? | versus | against | <= | (?P<under><) ) ~?
                    (?P<skill> {_MINUS}?\d+ (?: ~?(?:\+|{_MINUS})~?\d+ )* ) (?=~|$) )
      | (?P<advantage> (?:with~)? \(? (?: adv | advantage | (?P<worse>dis(?:adv|advantage)?) ) \)?
                       (?=~|$) )
      | (?P<unknown>
            (?: \d++d\d* | d\d+ | (?-i:[a-z]{{1,2}}\d+) | (?:[x/]|{_MINUS})~?\d\w*
              | explod(?:e|es|ing)(?=$|~on)
              | (?:keep|drop)(?:~the)?~(?:{_END}|{_COUNT}) | {_VERBAL}
              | (?:plus|minus|times|divided~by|min|minimum|max|maximum)~{_COUNT}
              | (?:vs|versus)\b\D{{0,100}}+\d+ )\b ) )"""
)
"""What may follow the dice and change the result. Only the first two are understood."""
_ARITHMETIC = _pattern(r"[+*×÷<>=≥] ~?\d | [/,;:(\[&] (?:\d+d\d*|d\d+)\b")
_ODD_START = _pattern(
    r"""[()\[]? ~? [\d½] (?!\d*(?:st|nd|rd|th)\b) | [)\]<>=≥!^%.,] | (?:vs?\.?|versus|against)$
    | (?:k[hl]?|d[hl]|r[or]?|e|mi|ma) ~?\d"""
)
SIGNED = _pattern(rf"({_MINUS})? ~? (\d+)")


def is_label(text: str) -> bool:
    return not (_ODD_START.match(text) or _ARITHMETIC.search(text))


def plain(text: str) -> str:
    return text.translate(_PLAIN_DASHES).lower()


def selection(text: str) -> tuple[str, int]:
    """“kh”, “kl”, “dh” or “dl”, and how many, from “k3”, “d1” or “drop the lowest two”."""
    action, *rest = re.findall(r"[a-z]+|\d+", text.lower())
    end, count = action[1:] if len(action) == 2 else {"k": "h", "d": "l"}[action[0]], 1
    for word in rest:
        if word.isdigit() or word in _COUNTS:
            count = _COUNTS.get(word) or int(word)
        elif word != "the":
            end = "h" if word in _HIGH.split("|") else "l"
    return action[0] + end, count
