"""A result as a graph: GEXF for Gephi, and RDF in Turtle."""

import colorsys
import re
from collections.abc import Mapping
from urllib.parse import quote

from lxml import etree

from analysis import __version__
from analysis.inputs.cells import carried_title, joined
from analysis.output.links import Link, entities_of, links_of, set_title
from analysis.output.structured import dumps
from analysis.records.results import Candidate, Expansion, Result, Snippet

# 1.2 is the version that both Gephi and NetworkX have read for years.
_GEXF, _VIZ = "http://www.gexf.net/1.2draft", "http://www.gexf.net/1.2draft/viz"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_TYPES = {bool: "boolean", int: "integer", float: "double", str: "string"}
_EDGE_TITLES = "id source target label weight type kind key cluster labels confidence score snippet url".split()

Attributes = Mapping[str, object]


def gexf(result: Result) -> bytes:
    """A set is a star round its name. Pairs are directed edges, labelled and coloured by cluster."""
    entities = entities_of(result)
    nodes: dict[str, Attributes] = {entity.name: {} for entity in entities}
    if isinstance(result, Expansion):
        nodes = {entity.name: _member_attributes(entity, entity.name in result.seeds) for entity in entities}
        centre = f"[{set_title(result)}]"
        nodes[centre] = {"role": "set"}
        links = [Link(entity.name, centre, entity.score, entity.evidence) for entity in entities]
    else:
        links = links_of(result)
    root = etree.Element(f"{{{_GEXF}}}gexf", version="1.2", nsmap={None: _GEXF, "viz": _VIZ})
    _add(_add(root, "meta"), "creator").text = f"Yukari {__version__}"
    graph = _add(root, "graph", defaultedgetype="directed", mode="static")
    edges = [_link_attributes(link) for link in links]
    node_ids, edge_ids = _declare(graph, "node", list(nodes.values())), _declare(graph, "edge", edges)
    parent = _add(graph, "nodes")
    for name, attributes in nodes.items():
        _add_values(_add(parent, "node", id=name, label=name), attributes, node_ids)
    parent = _add(graph, "edges")
    for number, (link, attributes) in enumerate(zip(links, edges, strict=True)):
        edge = _add(parent, "edge", id=number, source=link.e1, target=link.e2)
        _add_values(edge, attributes, edge_ids)
        if link.cluster:
            edge.set("label", _xml_text("".join(link.cluster.labels[:1])))
            # Steps of the golden angle keep neighbouring ids far apart in hue.
            colour = colorsys.hls_to_rgb(link.cluster.id * 0.381966 % 1, 0.48, 0.6)
            etree.SubElement(
                edge, f"{{{_VIZ}}}color", {k: str(round(255 * v)) for k, v in zip("rgb", colour, strict=True)}
            )
        elif link.strength > 0:  # Gephi drops an edge whose weight is 0
            edge.set("weight", str(link.strength))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _member_attributes(entity: Candidate, seed: bool) -> Attributes:
    if seed:
        return {"role": "seed"}
    return {"role": "member", "sites": entity.sites, "aliases": joined(entity.aliases), "reading": entity.reading}


def _link_attributes(link: Link) -> Attributes:
    attributes: dict[str, object] = {"confidence" if link.cluster else "score": float(link.strength)}
    if link.cluster:
        attributes |= {"cluster": link.cluster.id, "labels": joined(link.cluster.labels)}
    for best in link.evidence[:1]:
        attributes |= {"url": best.url, "snippet": best.snippet if isinstance(best, Snippet) else ""}
    for title, value in link.extra.items():
        # Gephi's own columns are matched without regard to case.
        own = title + "_input" if title.lower() in _EDGE_TITLES else title
        attributes[carried_title(own, attributes)] = value
    return attributes


def _xml_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else _NOT_XML.sub(" ", str(value))


def _add(parent: etree._Element, tag: str, **attributes: object) -> etree._Element:
    return etree.SubElement(parent, f"{{{_GEXF}}}{tag}", {key: _xml_text(value) for key, value in attributes.items()})


def _declare(graph: etree._Element, kind: str, items: list[Attributes]) -> dict[str, str]:
    types = {title: _TYPES[type(value)] for item in items for title, value in item.items() if value != ""}
    ids = {title: f"{kind[0]}{number}" for number, title in enumerate(types)}
    if types:
        parent = _add(graph, "attributes", **{"class": kind})
        for title, id in ids.items():
            _add(parent, "attribute", id=id, title=title, type=types[title])
    return ids


def _add_values(element: etree._Element, attributes: Attributes, ids: Mapping[str, str]) -> None:
    if values := {title: value for title, value in attributes.items() if value != ""}:
        parent = _add(element, "attvalues")
        for title, value in values.items():
            _add(parent, "attvalue", **{"for": ids[title], "value": value})


_PREFIXES = """\
@prefix prov: <http://www.w3.org/ns/prov#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix yukari: <urn:yukari:term:> .
"""


def turtle(result: Result) -> str:
    """A set is a SKOS collection. A pair is a triple, restated with its strength and its pages."""
    entities, blocks = entities_of(result), [_PREFIXES]
    for entity in entities:
        facts = [("a", "skos:Concept"), ("rdfs:label", dumps(entity.name))]
        facts += [("skos:altLabel", dumps(alias)) for alias in entity.aliases]
        facts += [("yukari:reading", dumps(entity.reading))] if entity.reading else []
        facts += [("yukari:score", f"{entity.score:e}")] if entity.evidence else []
        blocks.append(_block(_iri("entity", entity.name), facts + [_source(page.url) for page in entity.evidence]))
    if isinstance(result, Expansion):
        facts = [("a", "skos:Collection"), ("rdfs:label", dumps(set_title(result)))]
        facts += [("skos:member", _iri("entity", entity.name)) for entity in entities]
        return "\n".join([*blocks, _block(_iri("set", set_title(result)), facts)])
    relations: dict[str, tuple[str, ...]] = {}
    for link in links_of(result):
        relation = "skos:related"
        if link.cluster:
            relation = _iri("relation", "-".join([str(link.cluster.id), *link.cluster.labels[:1]]))
            relations[relation] = link.cluster.labels
        first, second = _iri("entity", link.e1), _iri("entity", link.e2)
        facts = [("a", "rdf:Statement"), ("rdf:subject", first), ("rdf:predicate", relation), ("rdf:object", second)]
        facts += [("yukari:confidence" if link.cluster else "yukari:score", f"{link.strength:e}")]
        facts += [_source(page.url) for page in link.evidence]
        facts += [("yukari:snippet", dumps(e.snippet)) for e in link.evidence if isinstance(e, Snippet)]
        facts += [(_iri("column", title), dumps(v)) for title, v in link.extra.items() if v]
        blocks.append(f"{first} {relation} {second} .\n" + _block("[]", facts))
    for relation, labels in relations.items():
        named = [("skos:altLabel" if rank else "rdfs:label", dumps(label)) for rank, label in enumerate(labels)]
        blocks.append(_block(relation, [("a", "rdf:Property"), *named]))
    return "\n".join(blocks)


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
