"""Small Chummer saves, laid out as Chummer writes them."""

import lzma

HACKING = "c2bb65f5-4a6b-49bf-9925-ef6434cb6929"
CYBERCOMBAT = "7143f979-aa48-4cc8-a29c-e010400e6e11"
COMPILING = "f338d383-ffd8-4ff8-b99b-cf4c2ed1b159"
ATTRIBUTES = {"BOD": 2, "REA": 3, "CHA": 3, "INT": 5, "LOG": 6, "WIL": 4, "EDG": 2, "RES": 1}


def tag(element, *children, **fields):
    inner = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f"<{element}>{inner}{''.join(children)}</{element}>"


def gear(name, category, *children, **fields):
    return tag("gear", tag("children", *children), name=name, category=category, **{"equipped": True, **fields})


def deck(*children, name="Navigator", **fields):
    numbers = {"devicerating": 3, "programlimit": 3, "attack": 4, "sleaze": 6, "dataprocessing": 3, "firewall": 5}
    return gear(name, "Cyberdecks", *children, **{**numbers, "attributearray": "6,5,4,3", "rating": 0, **fields})


def commlink(name, rating, *children, **fields):
    numbers = {"devicerating": rating, "dataprocessing": rating, "firewall": rating}
    return gear(name, "Commlinks", *children, **{**numbers, **fields})


def program(name, **fields):
    return gear(name, "Hacking Programs", **fields)


def improvement(kind, name="", val=0, **fields):
    return tag("improvement", improvementttype=kind, improvedname=name, val=val, **{"enabled": True, **fields})


def _attributes(changes):
    totals = ATTRIBUTES | changes
    return tag("attributes", *(tag("attribute", name=name, base=1, totalvalue=total) for name, total in totals.items()))


def sr5(*sections, gears=(), skills=(), groups=(), improvements=(), attributes=None, **fields):
    text = tag(
        "character",
        _attributes(attributes or {}),
        tag("newskills", tag("skills", *skills), tag("groups", *groups)),
        tag("gears", *gears),
        tag("improvements", *improvements),
        *sections,
        **{"gameedition": "SR5", "name": "Ada Quill", "alias": "Wren", "technomancer": False, **fields},
    )
    return f'<?xml version="1.0" encoding="utf-8"?>\r\n{text}'.encode("utf-8-sig")


def sr4(*sections, gears=(), skills=(), attributes=None, **fields):
    text = tag(
        "character",
        _attributes(attributes or {}),
        tag("skillgroups"),
        tag("skills", *skills),
        tag("gears", *gears),
        *sections,
        **{"name": "", "alias": "Böhm", "technomancer": False, **fields},
    )
    return f'\ufeff<?xml version="1.0" encoding="utf-16"?>\r\n{text}'.encode("utf-16-le")


def packed(data):
    return lzma.compress(data, lzma.FORMAT_ALONE, preset=0)
