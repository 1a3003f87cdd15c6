// Which of the latest unanswered questions may this human read, the most asked first?
LET since = {{ clock.now() }} - $age
CALL (since) {
  MATCH (gap:Gap) WHERE gap.reader = $reader AND gap.asked_at > since RETURN gap
  UNION
  MATCH (gap:Gap) WHERE gap.reported_to = $workspace AND gap.asked_at > since RETURN gap
}
WITH gap ORDER BY gap.asked_at DESC LIMIT $limit
RETURN gap.id AS id, gap.question AS question, gap.vector AS vector, gap.count AS count,
  gap.asker_id AS asker_id, gap.asked_at AS asked_at
ORDER BY count DESC, asked_at, id
