"""A result as a graph: GEXF for Gephi, and RDF in Turtle."""

import colorsys
import re
from urllib.parse import quote

from lxml import etree

from analysis import __version__
from analysis.inputs.cells import carried_title, joined
from analysis.output.links import entities_of, links_of
from analysis.output.sheets import best_evidence
from analysis.output.structured import dumps
from analysis.records.results import Snippet
from analysis.records.view import Json, View

# 1.2 is the version that both Gephi and NetworkX have read for years.
_GEXF, _VIZ = "http://www.gexf.net/1.2draft", "http://www.gexf.net/1.2draft/viz"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_TYPES = {bool: "boolean", int: "integer", float: "double", str: "string", tuple: "string"}
_EDGE_TITLES = "id source target label weight type kind key cluster labels confidence score snippet url".split()
_RELATED_GREY = (0.75, 0.75, 0.75)


def gexf(view: View) -> bytes:
    """A set is a star round its name. Pairs are edges; a stated one has its cluster's label and colour.

    NetworkX reads no graph that mixes directed and undirected edges, so an attribute says which arrows mean something.
    """
    entities, links = _entities(view), _links(view)
    nodes = {name: _node_attributes(row) for name, row in entities.items()}
    if len(view.key) == 1:
        centre = f"[{view.title}]"
        nodes[centre] = {"role": "set"}
        links = [(name, centre, row) for name, row in entities.items()]
    root = etree.Element(f"{{{_GEXF}}}gexf", version="1.2", nsmap={None: _GEXF, "viz": _VIZ})
    _add(_add(root, "meta"), "creator").text = f"Yukari {__version__}"
    graph = _add(root, "graph", defaultedgetype="directed", mode="static")
    edges = [_edge_attributes(row) for _, _, row in links]
    node_ids, edge_ids = _declare(graph, "node", list(nodes.values())), _declare(graph, "edge", edges)
    parent = _add(graph, "nodes")
    for name, attributes in nodes.items():
        _add_values(_add(parent, "node", id=name, label=name), attributes, node_ids)
    parent = _add(graph, "edges")
    for number, ((source, target, row), attributes) in enumerate(zip(links, edges, strict=True)):
        edge = _add(parent, "edge", id=number, source=source, target=target)
        _add_values(edge, attributes, edge_ids)
        if "cluster" in row:
            edge.set("label", _xml_text(row["label"] or "related"))
            # Steps of the golden angle keep neighbouring ids far apart in hue.
            colour = colorsys.hls_to_rgb(row["cluster"] * 0.381966 % 1, 0.48, 0.6) if row["member"] else _RELATED_GREY
            red, green, blue = (str(round(255 * share)) for share in colour)
            etree.SubElement(edge, f"{{{_VIZ}}}color", r=red, g=green, b=blue)
        elif row.get("score", 0) > 0:  # Gephi drops an edge whose weight is 0
            edge.set("weight", str(row["score"]))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _links(view: View) -> list[tuple[str, str, Json]]:
    """Each from the name that holds the title or does the deed, where the text says which."""
    return [(e2, e1, row) if row.get("direction") == "backward" else (e1, e2, row) for e1, e2, row in links_of(view)]


def _entities(view: View) -> dict[str, Json]:
    """With the aliases and type that a name has in any of its pairs."""
    entities = entities_of(view)
    for e1, e2, row in links_of(view):
        for side, name in (("e1", e1), ("e2", e2)):
            known = entities[name]
            aliases = {*known.get("aliases", ()), *row.get(f"{side}_aliases", ())} - {name}
            kind = known.get("type") or row.get(f"{side}_type") or row.get("extra", {}).get(f"{side}_type", "")
            entities[name] = {"aliases": tuple(sorted(aliases)), "type": kind}
    return entities


def _node_attributes(row: Json) -> Json:
    role = {"role": "seed" if row.get("seed") else "member"} if "member" in row else {}
    return role | {column: row[column] for column in ("sites", "aliases", "reading", "type") if column in row}


def _statement(row: Json) -> Json:
    """What a clustered pair's own passage says, and when."""
    if "cluster" not in row:
        return {}
    said = {column: row[column] for column in ("member", "qualifier", "phrase")}
    return said | {"directed": bool(row["direction"]), "page_date": best_evidence(row).get("page_date", "")}


def _strength(row: Json) -> tuple[str, float]:
    measure = "confidence" if "confidence" in row else "score"
    return measure, float(row.get(measure, 0))


def _edge_attributes(row: Json) -> Json:
    known = row | best_evidence(row)
    attributes: Json = dict([_strength(row)]) | _statement(row)
    attributes |= {column: known[column] for column in ("cluster", "url", "snippet") if column in known}
    if row.get("label"):
        attributes["labels"] = row["labels"]
    for title, value in row.get("extra", {}).items():
        # Gephi's own columns are matched without regard to case.
        own = title + "_input" if title.lower() in _EDGE_TITLES else title
        attributes[carried_title(own, attributes)] = value
    return attributes


def _xml_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else _NOT_XML.sub(" ", str(value))


def _add(parent: etree._Element, tag: str, **attributes: object) -> etree._Element:
    return etree.SubElement(parent, f"{{{_GEXF}}}{tag}", {key: _xml_text(value) for key, value in attributes.items()})


def _declare(graph: etree._Element, kind: str, items: list[Json]) -> dict[str, str]:
    types = {title: _TYPES[type(value)] for item in items for title, value in item.items() if value not in ("", ())}
    ids = {title: f"{kind[0]}{number}" for number, title in enumerate(types)}
    if types:
        parent = _add(graph, "attributes", **{"class": kind})
        for title, id in ids.items():
            _add(parent, "attribute", id=id, title=title, type=types[title])
    return ids


def _add_values(element: etree._Element, attributes: Json, ids: dict[str, str]) -> None:
    if values := {title: value for title, value in attributes.items() if value not in ("", ())}:
        parent = _add(element, "attvalues")
        for title, value in values.items():
            _add(parent, "attvalue", **{"for": ids[title], "value": joined(value) if type(value) is tuple else value})


_PREFIXES = """\
@prefix prov: <http://www.w3.org/ns/prov#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix yukari: <urn:yukari:term:> .
"""


def turtle(view: View) -> str:
    """A set is a SKOS collection. A pair is a triple, restated with its strength and its pages.

    A pair whose passages do not state its cluster's relation is only `skos:related`.
    """
    entities, blocks = _entities(view), [_PREFIXES]
    for name, row in entities.items():
        facts = [("a", "skos:Concept"), ("rdfs:label", dumps(name))]
        facts += [("skos:altLabel", dumps(alias)) for alias in row.get("aliases", ())]
        facts += [("yukari:reading", dumps(row["reading"]))] if row.get("reading") else []
        facts += [("yukari:type", dumps(row["type"]))] if row.get("type") else []
        blocks.append(_block(_iri("entity", name), facts + _grounds(row) if row.get("evidence") else facts))
    if len(view.key) == 1:
        facts = [("a", "skos:Collection"), ("rdfs:label", dumps(view.title))]
        blocks.append(_block(_iri("set", view.title), facts + [("skos:member", _iri("entity", n)) for n in entities]))
    relations: dict[str, tuple[str, ...]] = {}
    for e1, e2, row in _links(view):
        first, relation, second = _iri("entity", e1), "skos:related", _iri("entity", e2)
        if "cluster" in row and row["member"]:
            relation = _iri("relation", "-".join([str(row["cluster"]), *row["labels"][:1]]))
            relations[relation] = row["labels"]
        facts = [("a", "rdf:Statement"), ("rdf:subject", first), ("rdf:predicate", relation), ("rdf:object", second)]
        blocks.append(f"{first} {relation} {second} .\n" + _block("[]", facts + _grounds(row)))
    for relation, labels in relations.items():
        named = [("skos:altLabel" if rank else "rdfs:label", dumps(label)) for rank, label in enumerate(labels)]
        blocks.append(_block(relation, [("a", "rdf:Property"), *named]))
    return "\n".join(blocks)


def _grounds(row: Json) -> list[tuple[str, str]]:
    """A row's strength, its pages and passages, and its extra columns."""
    (measure, strength), evidence = _strength(row), row.get("evidence", ())
    facts = [(f"yukari:{measure}", f"{strength:e}"), *(_source(page.url) for page in evidence)]
    facts += [(f"yukari:{name}", dumps(value)) for name, value in _statement(row).items() if value != ""]
    facts += [("yukari:snippet", dumps(item.snippet)) for item in evidence if isinstance(item, Snippet)]
    return facts + [(_iri("column", title), dumps(value)) for title, value in row.get("extra", {}).items() if value]


def _block(subject: str, facts: list[tuple[str, str]]) -> str:
    return subject + " " + " ;\n    ".join(map(" ".join, dict.fromkeys(facts))) + " .\n"


def _escaped(text: str) -> str:
    """Letters of any script stay readable, as an IRI allows."""
    return re.sub(r"[^\w-]", lambda other: "".join(f"%{byte:02X}" for byte in other[0].encode()), text)


def _iri(kind: str, name: str) -> str:
    return f"<urn:yukari:{kind}:{_escaped(name)}>"


def _source(url: str) -> tuple[str, str]:
    """A document that came without an address is named by a string."""
    if re.match(r"[A-Za-z][A-Za-z\d+.-]+:", url):
        return "prov:wasDerivedFrom", f"<{quote(url, safe=':/?#@!$&()*+,;=%')}>"
    return "yukari:document", dumps(url)
