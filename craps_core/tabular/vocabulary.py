"""The words that are understood in titles, labels and printouts, each with what it speaks of."""

import re
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

LONGEST_TITLE = 200
SIDES = (4, 6, 8, 10, 12, 20, 100)


class Topic(Flag):
    """What a word speaks of. A text has the topics of all its words."""

    UNKNOWN = auto()
    WINS = auto()
    LOSSES = auto()
    HOUSE = auto()
    GAMES = auto()
    RATE = auto()
    GUESS = auto()
    LINK = auto()
    SEED = auto()
    RULES = auto()
    NAME = auto()
    OCCASION = auto()  # Which game, day or class.
    WEEKDAY = auto()
    FIGURE = auto()  # Anything else that people note down.
    SUMMARY = auto()
    EXTREME = auto()  # A summary, or somebody's name.
    REST = auto()
    SEVENS = auto()
    COUNT = auto()
    SIDES = auto()
    COLOUR = auto()
    ORDINAL = auto()
    NUMERAL = auto()
    TOTAL = auto()
    FACE = auto()
    DICE = auto()
    ROLL = auto()
    THROW = auto()  # Usually numbers the throws, but may hold them.
    NUMBER = auto()  # The same, without speaking of dice.
    SIZE = auto()
    VALUE = auto()


NO_TOPIC = Topic(0)

_NUMBERS = (
    "one|ones|eins|un|uno two|twos|zwei|deux|dos three|threes|drei|trois|tres "
    "four|fours|vier|quatre|cuatro five|fives|fünf|cinq|cinco six|sixes|sechs|seis seven|sevens "
    "eight|eights nine|nines ten|tens eleven|elevens twelve|twelves"
)
NUMBER_WORDS = {word: n for n, words in enumerate(_NUMBERS.split(), 1) for word in words.split("|")}

# English, German, French and Spanish, and the main words of Portuguese, Italian, Dutch, Russian,
# Chinese and Japanese. A * stands for any letters.
_WORDS = {
    NO_TOPIC: "a an the of in on for per and out with from each this here is are was were do did "
    "what which how i my we our you your got get came up enter paste please s log record sheet "
    "data list lab experiment craps der das von und wie hast du dein* de des le la les el los del",
    Topic.NUMERAL: " ".join(NUMBER_WORDS),
    Topic.WINS: "win wins won winning winrate gewonnen* gewinne siege gagn* victoires ganad* "
    "victorias vitórias vint* vittorie",
    Topic.LOSSES: "loss losses lost lose losing verloren* niederlagen perdu* défaites perdid* "
    "derrotas",
    Topic.HOUSE: "house casino bank dealer haus banque maison casa banca",
    Topic.GAMES: "games play played plays trials rounds spiele gespielt* partien parties joué* "
    "partidas juegos jugadas jogos partite spellen",
    Topic.RATE: "% rate rates ratio percent* pct share proportion probab* chance fraction estimate "
    "gewinnquote gewinnrate quote anteil prozent taux pourcentage tasa porcent* taxa",
    Topic.GUESS: "guess* predict* think believe *schätz* vermut* glaub* pense* crees",
    Topic.LINK: "link links url lien enlace",
    Topic.SEED: "seed seeds startwert graine semilla",
    Topic.RULES: "rules rule regeln règles reglas regras regole regels",
    Topic.NAME: "name names surname firstname lastname nickname student students pupil pupils who "
    "player shooter team group vorname nachname schüler* spieler gruppe nom prénom élève joueur "
    "équipe groupe nombre apellido* alumn* estudiante jugador equipo grupo nome aluno jogador "
    "giocatore squadra naam speler игрок 玩家",
    Topic.OCCASION: "game round hand session class period set turn day week month year spiel runde "
    "tag partie jour juego partida ronda día jogo игра",
    Topic.WEEKDAY: "monday tuesday wednesday thursday friday saturday sunday morning evening",
    Topic.FIGURE: "seat table id index step age time seconds bet stake point timestamp date "
    "zeitstempel datum verdict comment* note notes",
    Topic.SUMMARY: "mean average avg median mode common expect* exp exact* theor* cumulative "
    "running relative pooled stdev variance deviation difference error range maximum minimum "
    "highest lowest low high mittelwert durchschnitt erwartet* exakt* fehler moyenne attendu "
    "erreur* media média promedio esperado atteso errore erro gemiddelde среднее 平均",
    Topic.EXTREME: "max min",
    Topic.REST: "other others not non rest else andere sonstige autre autres otro otros outros",
    Topic.SEVENS: "sevens seven sieben siebenen sept sietes setes",
    Topic.COUNT: "count counts freq frequency frequencies tally times many often occurrences "
    "occurrence occurred observed observations anzahl häufigkeit oft viele beobachtet effectif "
    "effectifs fréquence combien frecuencia veces frequência frequenza aantal frequentie частота "
    "количество 次数 频数 回数",
    Topic.SIDES: "sides kind type seiten typ tipo lados",
    Topic.COLOUR: "red blue green white black yellow left right rot blau grün weiß rouge bleu vert "
    "blanc rojo azul verde blanco vermelho rosso blu rood blauw красный синий",
    Topic.ORDINAL: "first second third fourth fifth sixth last st nd rd th",
    Topic.TOTAL: "total totals sum sums all overall grand subtotal summe augensumme gesamt somme "
    "suma soma somma totale som totaal сумма итого 总和 合计 合計",
    Topic.FACE: "die face faces side sided pips würfel augen augenzahl dé cara dado faccia "
    "dobbelsteen кубик грань 骰子 サイコロ",
    Topic.DICE: "dice weights dés dados dadi",
    Topic.ROLL: "roll rolls rolled thrown gewürfelt 点数 出目",
    Topic.THROW: "throw throws toss wurf würfe lancer lancers lanzamiento tirada tiradas "
    "lançamento lancio worp бросок",
    Topic.NUMBER: "trial attempt number num no nr # versuch",
    Topic.SIZE: "n",
    Topic.VALUE: "result results outcome value ergebnis résultat resultado risultato результат",
}
_TOPICS = {word: topic for topic, words in _WORDS.items() for word in words.casefold().split()}
_STEMS = [word for word in _TOPICS if "*" in word]
_STEM = re.compile("|".join(f"({stem.replace('*', '.*')})" for stem in _STEMS))
_KIND_OF_DIE = re.compile(r"(?i)(?<![^\W_])(?:[12]?[dw](\d{1,3})(?![^\W_])|(\d{1,3})[- ]sided)")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[%#]")


def words_of(text: str) -> list[str]:
    """The words and numbers of a title, in lower case. winRate is two words, and d1 is a die."""
    plain = _HUMP.sub(" ", text[:LONGEST_TITLE]).casefold()
    plain = re.sub(r"\b[dw](?=[1-6]\b)", "die ", plain)
    return _TOKEN.findall(re.sub(r"\b7\W?s\b", "sevens", plain))


@lru_cache(maxsize=4096)
def topic_of(word: str) -> Topic:
    """For one of `words_of`. Numbers, and words such as "the", have no topic."""
    if word in _TOPICS or word.isdecimal():
        return _TOPICS.get(word, NO_TOPIC)
    stem = _STEM.fullmatch(word)
    return _TOPICS[_STEMS[(stem.lastindex or 0) - 1]] if stem else Topic.UNKNOWN


def topics_of(*texts: str) -> Topic:
    """Those of all the words in these texts."""
    return reduce(or_, (topic_of(word) for text in texts for word in _meant(text)), NO_TOPIC)


def _meant(text: str) -> list[str]:
    """A lone letter is understood only beside a word, as in "Die B"."""
    words = words_of(text)
    has_word = any(len(word) > 1 and word.isalpha() for word in words)
    return [w for w in words if not (has_word and len(w) == 1 and w.isalpha()) or w in _TOPICS]


def sides_named(text: str) -> int | None:
    """The kind of die in a text such as "red d8" or "6-sided"."""
    kind = _KIND_OF_DIE.search(text[:LONGEST_TITLE])
    return sides if kind and (sides := int(kind[1] or kind[2])) in SIDES else None
