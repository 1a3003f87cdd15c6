// Gives Neo4j Browser the saved queries and the style sheet, in the storage that it reads at start.
function setUp({ copy, queries, style }) {
  // A reload keeps the login, and whatever the analyst has changed since.
  if (localStorage.getItem("engram.copy") === copy) return;
  const read = (name, otherwise) => JSON.parse(localStorage.getItem(`neo4j.${name}`)) ?? otherwise;
  const write = (name, value) => localStorage.setItem(`neo4j.${name}`, JSON.stringify(value));
  const theirs = (name) => read(name, []).filter(({ id }) => !id?.startsWith("engram"));

  write("folders", [{ id: "engram", name: "engram" }, ...theirs("folders")]);
  write("documents", [
    ...queries.map((content, index) => ({ id: `engram-${index}`, folder: "engram", content })),
    ...theirs("documents"),
  ]);
  write("settings", {
    ...read("settings", {}),
    initCmd: queries[0],
    allowCrashReports: false,
    allowUserStats: false,
  });
  write("grass", Object.fromEntries(
    [...style.matchAll(/^(\S+) \{$([^]*?)^\}/gm)].map(([, selector, body]) => [
      selector,
      Object.fromEntries([...body.matchAll(/(\S+): '?(.*?)'?;/g)].map((found) => found.slice(1))),
    ]),
  ));
  // The last copy's address and password went with it.
  localStorage.removeItem("neo4j.connections");
  localStorage.setItem("engram.copy", copy);
}
