// The network screen.

export default function screen(job) {
  const element = html("pre");
  return { element, refresh: async () => element.replaceChildren(JSON.stringify(await job.read("networks/result"), null, 1)) };
}
