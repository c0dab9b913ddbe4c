"""What a server calls its chips, in the forms that its admin has spelled out."""

from typing import NamedTuple

MAX_FORMS = 3


class ChipName(NamedTuple):
    one: str
    plural: str
    many: str
    """The form after 5, in a language such as Russian where that is not the one after 2."""

    def after(self, plural_form: str) -> str:
        """The name after a number that has this plural form of Babel's."""
        return {"one": self.one, "many": self.many}.get(plural_form, self.plural)


def forms_of(setting: str) -> ChipName:
    """Read `ficha/fichas` or `монета/монеты/монет`. Any other, such as `km/h`, has one form."""
    forms = [form.strip() for form in setting.split("/")]
    initials = {form[:1].casefold() for form in forms}
    if not 1 < len(forms) <= MAX_FORMS or len(initials) > 1 or "" in initials:
        return ChipName(setting, setting, setting)
    return ChipName(forms[0], forms[1], forms[-1])
