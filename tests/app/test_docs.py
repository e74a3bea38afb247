"""The manual's examples, run as they are written, on the example site."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from jupyter_client.manager import KernelManager

from tests.support import ROOT


def blocks(page, language, example):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8").replace("http://127.0.0.1:8787", example)
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


def test_the_api_page_runs_in_jupyter(example, tmp_path):
    kernel = KernelManager()
    kernel.start_kernel(cwd=tmp_path)
    client, shown = kernel.client(), []
    try:
        client.start_channels()
        client.wait_for_ready(timeout=60)
        for cell in blocks("api.md", "python", example):
            reply = client.execute_interactive(cell, timeout=120, output_hook=lambda m: shown.append(m["content"]))
            assert reply["content"]["status"] == "ok", "\n".join(reply["content"]["traceback"])
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert any("Wyoming</td>" in content.get("data", {}).get("text/html", "") for content in shown)
    assert (tmp_path / "states.xlsx").exists() and (tmp_path / "network.gexf").exists()


def run_script(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=os.environ | {"PATH": path}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_documents_become_a_network(example, real_models, tmp_path):
    whole, around_one = (run_script(script, tmp_path) for script in blocks("network.md", "sh", example)[:2])
    (result,) = tmp_path.glob("results/news/*/result.json")
    clusters = json.loads(result.read_bytes())["clusters"]
    pairs = {pair["e1"]: (cluster["labels"][0], pair) for cluster in clusters for pair in cluster["pairs"]}
    assert all(pairs[name][0] == "chairman" and pairs[name][1]["member"] for name in ("Alma Brandt", "Boris Whitlow"))
    assert pairs["Cora Marsh"][1]["qualifier"] == "former"
    assert "Peru" not in {pair[side] for _, pair in pairs.values() for side in ("e1", "e2")} and "chairman" in whole
    assert '"Harlow Steel has bought Keel Mining."' in around_one and "2024-04-02" in around_one
    assert "Boris Whitlow" not in around_one


def test_the_worked_example_gives_one_network_either_way(example, tmp_path):
    run_script("\n".join(blocks("network.md", "sh", example)[2:]), tmp_path)
    (whole,) = tmp_path.glob("results/network/*/network.gexf")
    for graph in (whole, tmp_path / "network.gexf"):
        assert graph.read_text(encoding="utf-8").count("<edge ") == 16


def test_three_names_become_a_dictionary(example, tmp_path):
    run_script("\n".join(blocks("expanding.md", "sh", example)), tmp_path)
    lines = (tmp_path / "names.spacy.jsonl").read_text(encoding="utf-8").splitlines()
    patterns = list(map(json.loads, lines))
    assert {pattern["label"] for pattern in patterns} == {"GPE"}
    assert len({pattern["id"] for pattern in patterns}) == 47
    entries = (tmp_path / "user.mecab.csv").read_text(encoding="utf-8")
    assert "沖縄県" in entries and "ホッカイドー" in entries and "海外" not in entries


def test_a_weekly_refresh_reports_only_what_changed(example, tmp_path):
    (tmp_path / "jobs.toml").write_text(blocks("schedules.md", "toml", example)[0], encoding="utf-8")
    said = run_script(blocks("schedules.md", "sh", example)[0], tmp_path).splitlines()
    assert said[0].startswith("prefectures: first run, 44 found") and "16 found" in said[1]
    assert ["no change" in line for line in said] == [False, False, True, True]
    assert len(list(tmp_path.glob("results/prefectures/*/prefectures.xlsx"))) == 2


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
            file = page.parent / (target or page.name)
            assert file.exists() and (not anchor or anchor in anchors_of(file)), f"{page.name}: {target}#{anchor}"
