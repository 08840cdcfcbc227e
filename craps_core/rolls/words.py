"""What a header or a label says about the numbers that go with it."""

import re
from enum import IntEnum


class Role(IntEnum):
    """The meaning of a cell of text, which is also its code in a grid."""

    UNKNOWN = -10
    WINS = -11  # Results of games.
    SUMMARY = -12  # Worked out from the rolls.
    OTHER = -13  # The rest of a tally.
    SEVENS = -14
    COUNT = -15
    KIND = -16  # Heads a column that says how many sides a die has.
    DIE = -17  # One die among several.
    TOTAL = -18
    FACE = -19
    THROW = -20  # Usually numbers the throws, but may hold them.
    ROLL = -21  # A face, a pair or a total.
    LABEL = -22  # Who, when or for how much.
    SERIES = -23  # One player's or one day's rolls.
    EXTREME = -24  # A summary, or somebody's name.
    SIX_SIDED = -25
    OTHER_SIDED = -26


# English, German, French, Spanish, Portuguese, Italian, Dutch, Russian, Chinese and Japanese.
# Where a title has words of several roles, the first role here counts.
_WORDS = {
    Role.WINS: "wins won losses lost winrate siege gewonnen victoires victorias ganadas vitórias",
    Role.SUMMARY: "mean average avg median mode common expected exp theoretical cumulative running "
    "relative percent percentage % probability stdev sd variance range maximum minimum highest "
    "lowest mittelwert durchschnitt erwartet moyenne attendu media média promedio esperado "
    "atteso gemiddelde среднее 平均",
    Role.OTHER: "other others not non rest else andere sonstige autre autres otro otros outros",
    Role.SEVENS: "sevens seven sieben siebenen sept sietes setes",
    Role.COUNT: "count counts freq frequency frequencies tally times occurrences occurrence "
    "occurred observed observations anzahl häufigkeit beobachtet effectif effectifs fréquence "
    "frecuencia veces frequência frequenza aantal frequentie частота количество 次数 频数 回数",
    Role.KIND: "sides kind type seiten typ tipo lados",
    Role.DIE: "red blue green white black yellow first second left right rot blau grün weiß rouge "
    "bleu vert blanc rojo azul verde blanco vermelho rosso blu rood blauw красный синий",
    Role.TOTAL: "total totals sum sums all overall subtotal summe augensumme gesamt somme suma "
    "soma somma totale som totaal сумма итого 总和 合计 合計",
    Role.FACE: "die face faces side pips würfel augen augenzahl dé cara dado faccia dobbelsteen "
    "кубик грань 骰子 サイコロ",
    Role.THROW: "throw throws toss trial attempt number no nr n # wurf würfe versuch lancer "
    "lanzamiento tirada lançamento lancio worp бросок",
    Role.ROLL: "roll rolls rolled thrown dice result outcome value ergebnis résultat resultado "
    "risultato результат 点数 出目",
    Role.LABEL: "game games round hand session player shooter student name team group class seat "
    "table set id index step turn day week month year age time seconds bet stake point guess "
    "predicted spiel runde spieler gruppe tag partie joueur équipe groupe jour juego partida ronda "
    "jugador equipo grupo día jogo jogador giocatore squadra speler игра игрок 玩家",
    Role.SERIES: "monday tuesday wednesday thursday friday saturday sunday morning evening",
    Role.EXTREME: "max min",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.casefold().split()}
_NUMBERS = (
    "one|ones|eins|un|uno two|twos|zwei|deux|dos three|threes|drei|trois|tres "
    "four|fours|vier|quatre|cuatro five|fives|fünf|cinq|cinco six|sixes|sechs|seis seven|sevens "
    "eight|eights nine|nines ten|tens eleven|elevens twelve|twelves"
)
NUMBER_WORDS = {word: n for n, words in enumerate(_NUMBERS.split(), 1) for word in words.split("|")}
SIDES = (4, 6, 8, 10, 12, 20, 100)

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[%#]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_KIND_OF_DIE = re.compile(r"\b[12]?[dw](\d+)\b|(\d+)[- ]sided")
OF_ROLLS = {Role.DIE, Role.TOTAL, Role.FACE, Role.ROLL}
UNRELATED = {Role.WINS, Role.SEVENS, Role.KIND, Role.OTHER_SIDED}
NOT_ROLLS = UNRELATED | {Role.SUMMARY, Role.LABEL}


def role_of(text: str) -> Role:
    text = _HUMP.sub(" ", text[:80]).casefold().strip(" \"':=")
    tokens = _TOKEN.findall(re.sub(r"\b7\W?s\b", "sevens", text))
    roles = {_ROLES[token] for token in tokens if token in _ROLES}
    role = max(roles, default=Role.UNKNOWN)
    if (kind := _KIND_OF_DIE.search(text)) and (sides := int(kind[1] or kind[2])) in SIDES:
        return Role.OTHER_SIDED if sides != 6 else role if roles - {Role.DIE} else Role.SIX_SIDED
    return Role.DIE if kind and not roles else _in_company(role, roles, tokens)


def _in_company(role: Role, roles: set[Role], tokens: list[str]) -> Role:
    """A number or a second word changes a role: "Player 1" is a series, and "Roll 2" a die."""
    numbered = any(t.isdigit() or t in ("a", "b", "one", "two", "other") for t in tokens)
    if Role.LABEL in roles:  # "Player's roll" and "total bet" could be either.
        return Role.UNKNOWN if role in OF_ROLLS else Role.SERIES if numbered else role
    of_a_die = roles - {Role.OTHER}
    is_die = numbered and of_a_die and of_a_die <= {Role.FACE, Role.ROLL, Role.THROW}
    return Role.DIE if is_die else role


def names_a_die(text: str) -> bool:
    """Such as "red" or "Die 2", but not "Roll 2" or "second try"."""
    roles = {_ROLES.get(word) for word in _TOKEN.findall(text[:80].casefold()) if len(word) > 1}
    return roles - {Role.ROLL} in ({Role.DIE}, {Role.FACE}, {Role.DIE, Role.FACE})
