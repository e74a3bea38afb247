// The edits of a network. Each shows at once, and goes to the review sheet; the analysis that follows has the last word.

export function editsOf(job, result) {
  const pairsOf = (id) => result.clusters.get(id).pairs.map(namesOf);
  const labelled = (label) => result.data.clusters.find(({ labels }) => labels.length && folded(labels[0]) === folded(label));

  // Takes the rows out of their relations, and returns their pairs.
  function takeOut(rows) {
    const keys = new Set(rows.map((row) => row.key));
    const isTaken = (pair) => keys.has(namesOf(pair).join("\t"));
    const sources = [...new Set(rows.map((row) => result.clusters.get(row.cluster)))];
    const taken = sources.flatMap((cluster) => cluster.pairs.filter(isTaken));
    for (const cluster of sources) cluster.pairs = cluster.pairs.filter((pair) => !isTaken(pair));
    return taken;
  }

  function save(action, asked, label) {
    const saved = job.change(`networks/${action}`, asked, label);
    result.update({ ...result.data, clusters: result.data.clusters.filter(({ pairs }) => pairs.length) });
    return saved;
  }

  function merge(source, target) {
    const name = result.labelOf(target.id);
    const asked = { relations: [pairsOf(source.id), pairsOf(target.id)], name };
    target.pairs = target.pairs.concat(source.pairs.splice(0));
    const saved = save("rename", asked, t(`merging into ${name}`, `「${name}」への統合`));
    result.narrow({ relation: target.id }, { slight: true });
    return saved;
  }

  // Another relation's label merges the two.
  function rename(cluster, name) {
    const namesake = labelled(name);
    if (namesake && namesake !== cluster) return merge(cluster, namesake);
    cluster.labels = [name, ...cluster.labels.filter((label) => label !== name)];
    return save("rename", { relations: [pairsOf(cluster.id)], name }, t(`renaming to ${name}`, `「${name}」への名前変更`));
  }

  // The rows are of one relation. A label that no relation has makes a new one.
  function move(rows, name) {
    const target = labelled(name);
    const asked = { pairs: rows.map(namesOf), relation: pairsOf(rows[0].cluster), to: target && pairsOf(target.id), name };
    const pairs = takeOut(rows).map((pair) => ({ ...pair, member: true, qualifier: "", confidence: 1, review: "right" }));
    if (target) target.pairs.unshift(...pairs);
    else result.data.clusters.push({ id: largest([...result.clusters.keys()]) + 1, labels: [name], pairs });
    return save("move", asked, t(`moving ${counted(rows.length, "pair")} to ${name}`, `${counted(rows.length, "pair")}の「${name}」への移動`));
  }

  function change(row, values) {
    const pairs = result.clusters.get(row.cluster)?.pairs ?? result.data.skipped;
    Object.assign(pairs.find(({ e1, e2 }) => e1 === row.e1 && e2 === row.e2), values);
  }

  function mark(row, review) {
    const cluster = result.clusters.get(row.cluster);
    if (review === "right" && !cluster?.labels.length) {
      job.say(t("This pair has no label to confirm. Open it to move it to a relation.", "このペアには確認するラベルがありません。行を開いて関係に移動してください。"));
      return result.update(result.data);
    }
    const asked = { pair: namesOf(row), review, relation: review === "right" && pairsOf(row.cluster) };
    change(row, review === "right" ? { review, member: true, qualifier: "", confidence: 1 } : { review });
    if (review === "wrong" && cluster) result.data.skipped.unshift(...takeOut([row]).map(({ e1, e2 }) => ({ e1, e2, review })));
    return save("mark", asked, pairName(row));
  }

  function turnOut(row) {
    change(row, { member: false, review: "" });
    return save("mark", { pair: namesOf(row), review: "wrong", relation: pairsOf(row.cluster) }, pairName(row));
  }

  // Only the analysis knows which pairs follow a spelling, so these two show when it has run.
  const setAlias = (name, alias, same) => job.change("networks/alias", { name, alias, same }, `${name} ${same ? "=" : "≠"} ${alias}`);

  return { rename, merge, move, mark, turnOut, setAlias };
}
