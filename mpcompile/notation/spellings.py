"""Every way to write an operator, and what to say about signs that are none."""

import re

_SPELLINGS = {
    "NOT": r"not ~ ! ¬ ∼ \neg \lnot \sim",
    "BAR": r"\overline \bar",
    "PRIME": r"' ’ ′ ‘ ʼ ^\prime ^{\prime}",
    "AND": r"and & && ∧ · ⋅ ∙ • * ∗ . \land \wedge \cdot \&",
    "ANDNOT": "andnot",
    "NAND": r"nand ↑ ⊼ \uparrow",
    "XOR": r"xor ^ ⊕ ⊻ \oplus \veebar",
    "XNOR": "xnor",
    "OR": r"or | || ∨ + \lor \vee",
    "NOR": r"nor ↓ ⊽ \downarrow",
    "IMPLIES": r"implies -> => → ⇒ ⟶ ⟹ >> \to \rightarrow \implies \Rightarrow \Longrightarrow",
    "IFF": r"iff <-> <=> ↔ ⇔ ⟷ ⟺ ≡ == \leftrightarrow \iff \equiv \Leftrightarrow",
    "UNEQUAL": r"!= ≠ \neq \ne",
    "TRUE": r"1 true ⊤ \top",
    "FALSE": r"0 false ⊥ \bot",
    "OPEN": r"( [ { \{",
    "CLOSE": r") ] } \}",
    "COMMA": ",",
    "QUESTION": "?",
    "COLON": ":",
    "EQUALS": "= :=",
    "SEMICOLON": ";",
    "NEWLINE": r"\\",
    "IGNORED": r"$ \left \right \big \Big \bigl \bigr \( \) \[ \] \, \; \: \! \quad \qquad",
}
KINDS = {spelling: kind for kind, line in _SPELLINGS.items() for spelling in line.split()}

# How loosely each binary operator binds. NAND and NOR have no agreed level, and must stand alone.
LEVELS = {"AND": 2, "ANDNOT": 2, "NAND": 2, "NOR": 2, "XOR": 3, "XNOR": 3, "OR": 4}
LEVELS |= {"IMPLIES": 5, "IFF": 6, "UNEQUAL": 6}

ENDS_OPERAND = {"NAME", "QUOTED", "TRUE", "FALSE", "CLOSE", "PRIME", "DELAY"}
STARTS_OPERAND = {"NAME", "QUOTED", "TRUE", "FALSE", "OPEN", "NOT", "BAR", "FUNCTION"}

_REMEDIES = {
    r"[/\\]": r"write NOT as ~a or a', AND as a & b, OR as a | b, and a comment after #",
    r"[-−–]": "write NOT as ~a, implication as a -> b, and a delay straight after a name: x[t-1]",
    r"[<>]": "write a -> b for implies and a <-> b for iff; to count, use atleast(2, a, b, c)",
    r"[⊙⊗×]": "conventions disagree on it; write and, xor or xnor",
    r"[\"“”]": "close the quotes on the same line",
    "[\u0304\u0305¯‾]": r"a bar goes over one letter; to negate more, write (a + b)'",
    r"[\x00-\x1f\ufffd]": "is this a text file?",
}


def remedy_for(sign: str) -> str:
    fitting = (remedy for pattern, remedy in _REMEDIES.items() if re.fullmatch(pattern, sign))
    return next(fitting, "the operators are not, and, or, xor, nand, nor, xnor, implies and iff")
