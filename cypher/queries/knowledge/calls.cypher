// How many calls did this workspace, or this human of it, make of each tool on each day?
MATCH (usage:Usage) WHERE usage.workspace_id = $workspace AND usage.day >= $since
  AND ($human IS NULL OR usage.human_id = $human)
RETURN usage.name AS tool, usage.day AS day, sum(usage.calls) AS count,
  sum(usage.unanswered) AS unanswered
