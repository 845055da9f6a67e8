"""What bots play. When they play is the business of `service.table.schedule`."""
