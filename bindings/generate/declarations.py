"""Splits a header into declarations. It knows only as much C++ as Cairn's own headers use."""

import re
from dataclasses import dataclass

TOKEN = re.compile(r'//.*|#.*|"(?:\\.|[^"])*"|[{};]|[^{};/"#]+|/')
SCOPE = re.compile(r"(?:namespace|struct|class|enum)\b")
TEMPLATE = re.compile(r"template <[^>]*>\s*")
LABEL = re.compile(r"(public|private):\s*")


@dataclass
class Declaration:
    text: str  # without its template line, its attributes, and the body of a function or a scope
    doc: str
    is_template: bool
    members: list  # the public ones, of a struct, a class or an enum


def split(text, separator=","):
    """At each separator that no bracket encloses."""
    parts, depth = [""], 0
    for char in text:
        depth += (char in "<({") - (char in ">)}")
        if char == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += char
    return [part.strip() for part in parts if part.strip()]


def balanced(tokens):
    text, depth = "{", 1
    while depth > 0:
        token = next(tokens)
        depth += (token == "{") - (token == "}")
        text += "" if token.startswith("//") else token
    return text


def is_function(text):
    return re.match(r"[^={]*\(|.*\boperator\b", text) is not None


class Scope:
    def __init__(self, tokens, head=""):
        self.tokens = tokens
        self.is_enum = head.startswith("enum")
        self.is_public = not head.startswith("class")
        self.found = []
        self.last = None
        self.text = self.doc = ""

    def read(self):
        for token in self.tokens:
            if token == "}":
                break
            if token.startswith("///<"):
                self.end()
                self.last.doc = f"{self.last.doc} {token[4:].strip()}".strip()
            elif token.startswith("///"):
                self.doc += token[3:]
            elif token == "{":
                self.open()
            elif token == ";":
                self.end()
            elif not token.startswith(("//", "#")):
                self.add(token)
        self.end()
        return self.found

    def add(self, token):
        *whole, rest = token.split(",") if self.is_enum else [token]
        for part in whole:
            self.text += part
            self.end()
        self.text += rest

    def head(self):
        text = " ".join(self.text.replace("[[nodiscard]]", "").split())
        if label := LABEL.match(text):
            self.is_public = label[1] == "public"
            text = text[label.end() :]
        template = TEMPLATE.match(text)
        return text[template.end() if template else 0 :], template is not None

    def open(self):
        head, _ = self.head()
        if head.startswith("namespace"):
            members = Scope(self.tokens).read()
            self.found += [] if head.endswith("detail") else members
            self.text = self.doc = ""
        elif SCOPE.match(head):
            self.end(Scope(self.tokens, head).read())
        elif is_function(head) and head.count("(") == head.count(")"):
            balanced(self.tokens)
            self.end()
        else:
            self.text += balanced(self.tokens)

    def end(self, members=None):
        text, is_template = self.head()
        if text:
            self.last = Declaration(text, self.doc.strip(), is_template, members)
            self.found += [self.last] if self.is_public else []
            self.doc = ""
        self.text = ""


def read(text):
    return Scope(iter(TOKEN.findall(text))).read()
