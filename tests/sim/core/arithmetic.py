"""Usage: arithmetic.py [--pinned] COMMAND...

Judges builds of tool_calculator, each given as a shell command, against Python's big integers. --pinned is quicker: it
only checks that they give the very answers that were judged before.
"""
import decimal
import hashlib
import itertools
import math
import os
import random
import subprocess
import sys
from fractions import Fraction
from typing import Any, Callable, Iterator

ONE = 10**6
MAX = 2**63 - 1
SEED = int(os.environ.get("SEED", "1"))
POW_STEPS = 10000

# Stored replays depend on the last bit of the functions that are only within a millionth, so their answers for seed 1
# are pinned as well as checked.
PINNED = "723033c23381e3c8"

EDGES = sorted({-MAX - 1} | {sign * value for sign in (1, -1) for value in (
    0, 1, 2, 3, 499999, 500000, 500001, ONE - 1, ONE, ONE + 1, 1500000, 2 * ONE, 2**31 - 1, 2**31, 2**32 - 1, 2**32,
    3037000499, 3037000500, MAX // ONE, MAX // ONE + 1, 2**64 // ONE + 1, 2**62, MAX // ONE * ONE, MAX - 1, MAX)})


def saturate(value: int) -> int:
    return max(-MAX, min(MAX, value))


def nearest(top: int, bottom: int) -> int:
    if bottom == 0:
        return 0
    magnitude = (2 * abs(top) + abs(bottom)) // (2 * abs(bottom))
    return saturate(magnitude if (top < 0) == (bottom < 0) else -magnitude)


def root(square: int) -> int:
    return saturate((math.isqrt(4 * square) + 1) // 2)


def text_of(value: int) -> str:
    return f"{'-' * (value < 0)}{abs(value) // ONE}.{abs(value) % ONE:06}".rstrip("0").rstrip(".")


def parsed(text: str) -> object:
    value = Fraction(text) * ONE
    return nearest(value.numerator, value.denominator) if abs(value) < MAX + Fraction(1, 2) else "refused"


EXACT: dict[str, Callable[..., object]] = {
    "abs": lambda a: saturate(abs(a)),
    "floor": lambda a: saturate(a // ONE * ONE),
    "ceil": lambda a: saturate(-(-a // ONE) * ONE),
    "round": lambda a: saturate(nearest(a, ONE) * ONE),
    "to_int": lambda a: nearest(a, ONE),
    "from_int": lambda a: saturate(a * ONE),
    "sqrt": lambda a: root(max(a, 0) * ONE),
    "format": text_of,
    "add": lambda a, b: saturate(a + b),
    "sub": lambda a, b: saturate(a - b),
    "mul": lambda a, b: nearest(a * b, ONE),
    "div": lambda a, b: nearest(a * ONE, b),
    "mod": lambda a, b: a % b if b else 0,
    "hypot": lambda a, b: root(a * a + b * b),
    "muldiv": lambda a, b, c: nearest(a * b, c),
}


def power_is_right(got: int, base: int, exponent: int) -> bool:
    count, fraction = divmod(abs(exponent), ONE)
    if base == 0 or (base < 0 and fraction):
        return got == (ONE if exponent == 0 else 0)
    if base < 0 and count % 2:
        got = -got
    if not fraction and (exponent >= 0 or abs(base) >= ONE):
        product, steps = ONE, 0
        while steps < count and steps <= POW_STEPS and (following := nearest(product * abs(base), ONE)) != product:
            product, steps = following, steps + 1
        if steps <= POW_STEPS:
            return got == (product if exponent >= 0 else nearest(ONE * ONE, product))
    logarithm = (decimal.Decimal(abs(base)) / ONE).ln() * exponent / ONE
    real = min(decimal.Decimal(MAX), min(logarithm, decimal.Decimal(50)).exp() * ONE)
    return abs(got - real) <= max(decimal.Decimal("0.501"), real / 10**9 + decimal.Decimal("0.5"))


def direction_is_right(got: int, y: int, x: int) -> bool:
    error = abs(got - math.degrees(math.atan2(y, x)) * ONE)
    return -180 * ONE < got <= 180 * ONE and min(error, abs(error - 360 * ONE)) < 0.6


CLOSE: dict[str, Callable[..., bool]] = {
    "sin": lambda got, a: abs(got - math.sin(math.radians(a % (360 * ONE) / ONE)) * ONE) < 0.51,
    "cos": lambda got, a: abs(got - math.cos(math.radians(a % (360 * ONE) / ONE)) * ONE) < 0.51,
    "atan2": lambda got, y, x: direction_is_right(got, y, x),
    "pow": lambda got, base, exponent: power_is_right(got, base, exponent),
    "random": lambda got, seed, low, high: low <= got < high or got == low >= high,
}


def questions() -> Iterator[tuple[Any, ...]]:
    source = random.Random(SEED)

    def below(bound: int) -> int:
        return source.getrandbits(96) % bound

    def operand() -> int:
        return EDGES[below(len(EDGES))] if below(8) == 0 else below(2 << below(63)) * (1 - 2 * below(2))

    for name, judge in (EXACT | CLOSE).items():
        count = judge.__code__.co_argcount - (name in CLOSE)
        edges = itertools.product(EDGES, repeat=count) if count < 3 else []
        drawn = ([operand() for _ in range(count)] for _ in range(300 if name == "pow" else 1500 * count))
        yield from ((name, *operands) for operands in itertools.chain(edges, drawn))
    for _ in range(1000):
        side = below(2 << below(31)) + 1
        yield "hypot", side * side, side  # the last square that rounds down
        yield "hypot", side * side, side + 1
        yield "muldiv", 2 * side + 1, side, -2 * side  # a half
        yield "muldiv", MAX - below(2**33), MAX - below(2**33), MAX - below(2**33)  # long division's worst guesses
        yield "sin", below(360 * ONE)
        yield "atan2", below(20 * ONE) - 10 * ONE, below(20 * ONE) - 10 * ONE
        yield "pow", below(4 * ONE) - ONE, (below(60) - 20) * ONE
        yield "pow", below(100 * ONE), below(16 * ONE) - 8 * ONE
        digits = str(below(10 ** (1 + below(24)))).zfill(below(5))
        point = below(len(digits) + 1)
        yield "parse", f"{'-' * below(2)}{digits[:point]}.{digits[point:]}" + f"e{below(40) - 25}" * below(2)
    for count in (POW_STEPS, POW_STEPS + 1, 20 * ONE):
        yield from (("pow", base, count * ONE) for base in (ONE + 1, ONE - 1, ONE + 100, -ONE - 1))


def is_right(question: tuple[Any, ...], answer: str) -> bool:
    name, *operands = question
    if name in CLOSE:
        return CLOSE[name](int(answer), *operands)
    return answer == str((EXACT.get(name) or parsed)(*operands))


def main(commands: list[str], judged: bool) -> None:
    asked = list(questions())
    lines = "".join(" ".join(map(str, question)) + "\n" for question in asked)
    first, *others = (subprocess.run(command, shell=True, input=lines, stdout=subprocess.PIPE, text=True, check=True)
                      .stdout.splitlines() for command in commands)
    faults = [f"{commands[0]}: {question} gave {answer}"
              for question, answer in zip(asked, first, strict=True) if judged and not is_right(question, answer)]
    for command, answers in zip(commands[1:], others):
        faults += [f"{command}: {question} gave {theirs}, not {ours}"
                   for question, ours, theirs in zip(asked, first, answers, strict=True) if ours != theirs]
    digest = hashlib.sha256(" ".join(first).encode()).hexdigest()[:16]
    if (SEED == 1 or not judged) and digest != PINNED:
        faults.append(f"the answers have changed: their digest is {digest}, not {PINNED}")
    if faults:
        sys.exit("\n".join(faults[:30] + [f"{len(faults)} wrong with SEED={SEED}"]))
    print(f"{len(asked)} answers are right in {len(commands)} builds")


if __name__ == "__main__":
    main([word for word in sys.argv[1:] if word != "--pinned"], "--pinned" not in sys.argv)
