// Keys an article by its file's new name.
MATCH (memory:Memory {id: $id}) SET memory.file_path = $file_path, memory.source_key = $source_key
