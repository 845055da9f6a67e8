"""Who calls, and within which limits: tokens, tickets, idempotency keys, rates and quotas."""
