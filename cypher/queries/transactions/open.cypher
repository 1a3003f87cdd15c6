// Which transactions are open, whose are they, and how much has each done?
SHOW TRANSACTIONS YIELD transactionId, metaData, status, currentQueryId, pageHits, activeLockCount
RETURN transactionId AS id, metaData.engram AS link, status,
  status = 'Running' AND coalesce(currentQueryId, '') = '' AS is_idle,
  [pageHits, activeLockCount] AS progress
