// Adds to a day's count of calls, for each human and tool.
UNWIND $counts AS new
MERGE (usage:Usage {id: new.id})
ON CREATE SET usage.name = new.tool, usage.workspace_id = $workspace, usage.day = $day,
  usage.human_id = new.human_id, usage.calls = 0, usage.unanswered = 0
SET usage.calls = usage.calls + new.calls, usage.unanswered = usage.unanswered + new.unanswered
