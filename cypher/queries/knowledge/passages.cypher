// What do these passages say, and where are they filed?
UNWIND $ids AS id
MATCH (p) WHERE elementId(p) = id AND {{ fence.recallable('p') }}
MATCH (memory:Memory {id: p.memory_id})
MATCH (version:Version {id: memory.id + ':' + p.number})
OPTIONAL MATCH (folder:Folder {id: memory.folder_id})
RETURN id, p {
  .memory_id, .title, .text, .occurred_at, headings: coalesce(p.headings, []), version: p.number,
  kind: version.memory_type, path: folder.path, classification: memory.classification
} AS passage
