"""What calamine does not tell of a workbook: hidden rows and columns, and links behind a text."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from posixpath import basename

# Only the dashboard's own links. A name may well lead to an e-mail address.
_OWN_LINK = re.compile(r'[^"\s]{0,500}[?&](?:v|seed)=\d[^"\s]*')
_FORMULA = re.compile(r'HYPERLINK\("([^"]*)"')

Attributes = dict[str, str]
Place = tuple[int, int]  # A row and a column, from 1.


@dataclass
class Concealed:
    """Those of one sheet."""

    rows: list[range] = field(default_factory=list)
    columns: list[range] = field(default_factory=list)
    links: dict[Place, str] = field(default_factory=dict)  # In XLSX, the names of relationships.


class Concealments:
    """Gathers them while the XML goes by. In XLSX, relationships lead from part to part."""

    def __init__(self) -> None:
        self.part = ""  # The name of an XLSX part, or of an ODS sheet.
        self._by_part: defaultdict[str, Concealed] = defaultdict(Concealed)
        self._targets: dict[tuple[str, str], str] = {}
        self._sheets: dict[str, str] = {}

    @property
    def here(self) -> Concealed:
        return self._by_part[self.part]

    def relationship(self, attributes: Attributes) -> None:
        key = self.part.removesuffix(".rels"), attributes.get("Id", "")
        self._targets[key] = attributes.get("Target", "")

    def sheet(self, attributes: Attributes) -> None:
        self._sheets[attributes.get("name", "")] = relationship_in(attributes)

    def formula(self, place: Place, text: str) -> None:
        if found := _FORMULA.search(text):
            self.here.links[place] = found[1]

    def of(self, sheet: str) -> Concealed:
        part = basename(self._targets.get(("workbook.xml", self._sheets.get(sheet, "")), ""))
        found = self._by_part[part or sheet]
        links = {at: self._targets.get((part, link), link) for at, link in found.links.items()}
        own = {link for link in {*links.values()} if _OWN_LINK.fullmatch(link)}
        return Concealed(found.rows, found.columns, {at: x for at, x in links.items() if x in own})


def relationship_in(attributes: Attributes) -> str:
    return next((value for key, value in attributes.items() if key.endswith(":id")), "")


def is_hidden(attributes: Attributes) -> bool:
    is_shown = attributes.get("table:visibility", "visible") == "visible"
    return attributes.get("hidden") in ("1", "true") or not is_shown
