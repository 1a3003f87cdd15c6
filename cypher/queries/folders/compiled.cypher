// Notes that a draft has its passages.
MATCH (draft:Version {id: $id}) REMOVE draft.compilation_job
