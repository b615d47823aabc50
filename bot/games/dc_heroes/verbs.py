"""What the buttons and forms of this game do."""

from bot.common.cards import Verb


class HeroVerb(Verb):
    ACTION_AGAIN = "action.again"
    AGAIN = "gadget.again"
    BUILD_AGAIN = "gadget.build-again"
    EDIT = "gadget.edit"
    PARTS = "gadget.parts"
    PAY = "gadget.pay"
    PLAN = "gadget.plan"
    PRICED = "gadget.priced"
    PRICES = "gadget.prices"
    RELOAD = "gadget.reload"
    REWRITE = "gadget.rewrite"
    SEND = "gadget.send"
    START = "gadget.start"
    USE = "gadget.use"
    WRITTEN = "gadget.written"
    WEALTH_AGAIN = "wealth.again"
