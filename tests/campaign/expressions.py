"""Random C expressions without side effects or undefined behaviour.

Each integer expression carries the range of its values. A signed operation is written plainly when
that range proves it safe, and otherwise through an unsigned type.
"""

from dataclasses import dataclass, field
from random import Random


@dataclass(frozen=True)
class Type:
    name: str
    bits: int = 0  # 0 for a floating type
    signed: bool = True

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def high(self) -> int:
        return (1 << self.bits - self.signed) - 1


INT, UNSIGNED = Type("int", 32), Type("unsigned", 32, False)
LONG, ULONG = Type("long", 64), Type("unsigned long", 64, False)
INT128, UINT128 = Type("__int128", 128), Type("unsigned __int128", 128, False)
INTEGERS = [Type("signed char", 8), Type("unsigned char", 8, False), Type("short", 16),
            Type("unsigned short", 16, False), INT, INT, INT, UNSIGNED, UNSIGNED, LONG, ULONG]
FLOATS = [Type("float"), Type("double"), Type("double"), Type("long double")]
WORDS = [INT, INT, INT, UNSIGNED, UNSIGNED, LONG, LONG, ULONG, ULONG]
UNSIGNED_OF = {32: UNSIGNED, 64: ULONG, 128: UINT128}
COMPARISONS = ["<", ">", "<=", ">=", "==", "!="]

ARRAY_LENGTH = 24
WINDOW = 8  # a pointer always has this many elements ahead of it


@dataclass(frozen=True)
class Expression:
    text: str
    type: Type
    low: int
    high: int


def of_type(text: str, kind: Type) -> Expression:
    return Expression(text, kind, *((kind.low, kind.high) if kind.bits else (0, 0)))


def cast(value: Expression, kind: Type) -> Expression:
    """Not from a floating type to an integer one."""
    text = value.text if value.type == kind else f"({kind.name}){value.text}"
    fits = kind.bits and kind.low <= value.low and value.high <= kind.high
    return Expression(text, kind, value.low, value.high) if fits else of_type(text, kind)


@dataclass(frozen=True)
class Object:
    """A scalar; or the scalars that `text` names when each {} in it is an index below a bound."""
    text: str
    type: Type
    bounds: tuple[int, ...] = ()


@dataclass
class Scope:
    objects: list[Object] = field(default_factory=list)
    counters: list[Expression] = field(default_factory=list)  # of the loops around; read only


class Expressions:
    def __init__(self, random: Random, scope: Scope) -> None:
        self.random = random
        self.scope = scope
        self.recent: list[Expression] = []  # repeated now and then, for value numbering to find

    def number(self, kind: Type) -> int:
        power = 1 << self.random.randrange(kind.bits)
        value = self.random.choice([self.random.randint(-3, 12), self.random.randint(0, 300), power,
                                    power - 1, -power, kind.high, kind.low,
                                    self.random.getrandbits(kind.bits)])
        return (value - kind.low) % (1 << kind.bits) + kind.low

    def constant(self, kind: Type) -> Expression:
        if not kind.bits:
            real = self.random.choice([0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 0.1, 1e10,
                                       self.random.uniform(-100, 100)])
            return of_type(f"({kind.name}){real!r}", kind)
        value = self.number(kind if kind.bits <= 64 else ULONG)
        text = f"({value})" if abs(value) <= INT.high else f"{value % (1 << 64):#x}ul"
        plain = kind == INT and abs(value) <= INT.high
        return Expression(text if plain else f"({kind.name}){text}", kind, value, value)

    def index(self, bound: int) -> Expression:
        """An int below `bound`, where possible an affine function of the loop counters."""
        terms = []
        low = high = 0
        for counter in self.random.sample(self.scope.counters, len(self.scope.counters)):
            scale = self.random.choice([0, 1, 1, 1, 1, 2, 3, -1])
            ends = sorted([scale * counter.low, scale * counter.high])
            if scale and high - low + ends[1] - ends[0] < bound:
                terms.append(f"{scale} * {cast(counter, INT).text}")
                low, high = low + ends[0], high + ends[1]
        if not terms and self.random.random() < 0.4:
            return self.below(bound)
        offset = self.random.randint(-low, bound - 1 - high)
        text = " + ".join([*terms, str(offset)])
        return Expression(f"({text})", INT, low + offset, high + offset)

    def below(self, bound: int) -> Expression:
        scalars = [item for item in self.scope.objects if item.type.bits and not item.bounds]
        text = f"(int)((unsigned){self.random.choice(scalars).text} % {bound})"
        return Expression(text, INT, 0, bound - 1)

    def place(self, floating: bool) -> Expression | None:
        """Objects that were declared later, which are the local ones, are chosen more often."""
        objects = [item for item in self.scope.objects if (not item.type.bits) == floating]
        if not objects:
            return None
        item = objects[max(self.random.randrange(len(objects)) for _ in range(2))]
        return of_type(item.text.format(*(self.index(n).text for n in item.bounds)), item.type)

    def of(self, kind: Type, depth: int) -> Expression:
        return cast(self.integer(depth) if kind.bits else self.floating(depth), kind)

    def integer(self, depth: int) -> Expression:
        roll = self.random.random()
        if depth <= 0 or roll < 0.1:
            leaves = [self.constant(self.random.choice(WORDS)), *[self.place(False)] * 3,
                      *self.scope.counters[-2:]]
            return self.random.choice([leaf for leaf in leaves if leaf])
        if roll < 0.2 and self.recent:
            return self.random.choice(self.recent)
        kind = self.random.choice(WORDS * 4 + [INT128, UINT128])
        make = self.random.choice([*[self.arithmetic] * 4, self.bitwise, self.bitwise, self.shift,
                                   self.division, self.choice, self.narrowed, self.truths,
                                   self.other])
        self.recent = [*self.recent[-3:], make(kind, depth - 1)]
        return self.recent[-1]

    def operand(self, kind: Type, depth: int) -> Expression:
        return self.constant(kind) if self.random.random() < 0.4 else self.of(kind, depth)

    def arithmetic(self, kind: Type, depth: int) -> Expression:
        a, b = self.of(kind, depth), self.operand(kind, depth)
        operator = self.random.choice("++--*")
        ends = [x + y if operator == "+" else x - y if operator == "-" else x * y
                for x in (a.low, a.high) for y in (b.low, b.high)]
        if kind.low <= min(ends) and max(ends) <= kind.high:
            return Expression(f"({a.text} {operator} {b.text})", kind, min(ends), max(ends))
        wrapping = UNSIGNED_OF[kind.bits]
        text = f"({cast(a, wrapping).text} {operator} {cast(b, wrapping).text})"
        return cast(of_type(text, wrapping), kind)

    def bitwise(self, kind: Type, depth: int) -> Expression:
        a, b = self.of(kind, depth), self.operand(kind, depth)
        operator = self.random.choice(["&", "&", "|", "^", "& ~"])
        text = f"({a.text} {operator} {b.text})"
        return Expression(text, kind, 0, b.high) if operator == "&" and b.low >= 0 else of_type(
            text, kind)

    def shift(self, kind: Type, depth: int) -> Expression:
        count = self.random.choice([str(self.random.randrange(kind.bits)),
                                    f"({self.of(INT, depth).text} & {kind.bits - 1})"])
        if self.random.random() < 0.5:
            a = self.of(kind, depth)
            return Expression(f"({a.text} >> {count})", kind, min(a.low, 0), max(a.high, 0))
        a = self.of(UNSIGNED_OF[kind.bits], depth)
        rotation = f" | {a.text} >> (-{count} & {kind.bits - 1})"
        return of_type(f"({a.text} << {count}{self.random.choice(['', '', rotation])})", a.type)

    def division(self, kind: Type, depth: int) -> Expression:
        a, b = self.of(kind, depth), self.operand(kind, depth)
        if b.low <= 0 and b.high >= -1:
            b = Expression(f"(({b.text} & 0xffff) + 1)", kind, 1, 0x10000)
        return of_type(f"({a.text} {self.random.choice('/%')} {b.text})", kind)

    def choice(self, kind: Type, depth: int) -> Expression:
        a, b = self.of(kind, depth), self.operand(kind, depth)
        condition = self.random.choice([self.condition(depth), f"{a.text} < {b.text}"])
        return Expression(f"({condition} ? {a.text} : {b.text})", kind, min(a.low, b.low),
                          max(a.high, b.high))

    def narrowed(self, kind: Type, depth: int) -> Expression:
        return cast(self.of(self.random.choice(INTEGERS), depth), kind)

    def truths(self, kind: Type, depth: int) -> Expression:
        """Two tests of one value, used as numbers. They may fold into one test of a range."""
        value = self.integer(depth).text
        tests = [f"({kind.name})({value} {self.random.choice(COMPARISONS)} {self.number(INT)})"
                 for _ in range(2)]
        return Expression(f"({self.random.choice('&&||^*').join(tests)})", kind, 0, 1)

    def other(self, kind: Type, depth: int) -> Expression:
        roll = self.random.randrange(4)
        if roll == 0:
            return Expression(self.condition(depth), INT, 0, 1)
        if roll == 1:
            return of_type(f"to_long({self.floating(depth).text})", LONG)
        if roll == 2:
            name = self.random.choice(["clzl", "ctzl", "popcountl"])
            bits = f"{self.of(ULONG, depth).text} | {1 << self.random.randrange(31)}"
            return Expression(f"__builtin_{name}({bits})", INT, 0, 64)
        a, b = self.integer(depth).text, self.integer(depth).text
        name = self.random.choice(["add", "sub", "mul"])
        text = f"(int)__builtin_{name}_overflow_p(+{a}, +{b}, ({kind.name})0)"
        return Expression(text, INT, 0, 1)

    def floating(self, depth: int) -> Expression:
        kind = self.random.choice(FLOATS)
        roll = self.random.random()
        if depth <= 0 or roll < 0.15:
            return (self.place(True) if roll < 0.75 else None) or self.constant(kind)
        if roll < 0.3:
            return cast(self.integer(depth - 1), kind)
        a, b = self.of(kind, depth - 1).text, self.operand(kind, depth - 1).text
        # Dividing by zero is left out, since sanitizers object to it.
        forms = [f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} / ({b} * {b} + 1))",
                 f"(- {a})", f"({a} < {b} ? {a} : {b})", f"({a} < 0 ? - {a} : {a})"]
        return of_type(self.random.choice(forms), kind)

    def condition(self, depth: int) -> str:
        roll = self.random.random()
        if depth > 0 and roll < 0.3:
            operator = self.random.choice(["&&", "||", "&& !", "|| !", "&", "|"])
            return f"({self.condition(depth - 1)} {operator} {self.condition(depth - 1)})"
        if depth > 0 and roll < 0.4:
            tested = self.truths(self.random.choice(WORDS), depth - 1).text
            return f"({tested} {self.random.choice(['!= 0', '== 0', '== 1', '> 0'])})"
        a = self.floating(depth - 1) if roll > 0.85 else self.integer(depth - 1)
        b = self.operand(a.type, depth - 1)
        return f"({a.text} {self.random.choice(COMPARISONS)} {b.text})"
