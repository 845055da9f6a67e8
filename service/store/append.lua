#!lua
-- Appends one batch of entries to a game's log, with all that must change together with it.
-- A script does not roll back, so every check comes before the first write; the line above makes
-- a full or read-only Redis refuse the script as a whole. Entries are opaque bytes here.
local log, due, summary = KEYS[1], KEYS[2], KEYS[3]
local game, seq, hash = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local due_score, due_soon, receipt_ms, summary_bytes = ARGV[4], ARGV[5], ARGV[6], ARGV[7]
local origin, count, last_receipt = ARGV[8], tonumber(ARGV[9]), 3 + tonumber(ARGV[10])

-- A packed log is a string, with its final hash at a fixed place (see packed.py).
local tail = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', 1)
if tail.err and redis.call('TYPE', log).ok ~= 'string' then
  return tail
end
local packed, last = tail.err, tail[1]

-- A batch that is sent again after a lost reply finds its own entries here. It must hear of them,
-- and not of a receipt, or it would append the commands that have no key a second time.
local following = last and last_receipt > 3 and count > 0
  and redis.call('XRANGE', log, seq + 1, seq + 1)[1]
if not (following and following[2][2] == ARGV[11]) then
  for key = 4, last_receipt do
    local done = redis.call('GET', KEYS[key])
    if done then
      return {'repeat', {key - 4, tonumber(done)}}
    end
  end
end

-- The hash too: after a failover, a node can hold a history that Redis has lost.
local on_head = (not last and seq == 0) or (last and last[1] == seq .. '-0' and last[2][2] == hash)
if packed then
  if count > 0 or redis.call('GETRANGE', log, 13, 44) ~= hash then
    return {'packed', {}}
  end
elseif not on_head then
  -- As many as Conflict.MOST_ENTRIES.
  return {'conflict', redis.call('XRANGE', log, seq, '+', 'COUNT', 100)}
end

local arg = 11
for _ = 1, count do
  seq = seq + 1
  redis.call('XADD', log, seq .. '-0', 'h', ARGV[arg], 'e', ARGV[arg + 1])
  arg = arg + 2
end
for key = 4, last_receipt do
  redis.call('SET', KEYS[key], ARGV[arg], 'PX', receipt_ms)
  arg = arg + 1
end
-- Each further key is an index, with '+' or '-' and a member, or the outbox, with a time and a task.
local owed_at
for key = last_receipt + 1, #KEYS do
  if ARGV[arg] == '+' then
    redis.call('ZADD', KEYS[key], 0, ARGV[arg + 1])
  elseif ARGV[arg] == '-' then
    redis.call('ZREM', KEYS[key], ARGV[arg + 1])
  else
    redis.call('ZADD', KEYS[key], ARGV[arg], ARGV[arg + 1])
    owed_at = owed_at or ARGV[arg]
  end
  arg = arg + 2
end
if summary_bytes ~= '' then
  redis.call('SET', summary, summary_bytes)
end
-- The channels are those of keys.py, written out so that a move need not send them. All is stored
-- by now, so a PUBLISH that is refused must not fail the script.
if due_score == '' then
  redis.call('ZREM', due, game)
else
  redis.call('ZADD', due, due_score, game)
  if due_soon ~= '' then
    redis.pcall('PUBLISH', 'cardtable:due', string.sub(game, 1, 1) .. ' ' .. due_soon)
  end
end
if owed_at then
  redis.pcall('PUBLISH', 'cardtable:due', string.sub(game, 1, 1) .. ' ' .. owed_at .. ' outbox')
end
if count > 0 then
  local channel = 'cardtable:{' .. string.sub(game, 1, 1) .. '}:news:' .. game
  redis.pcall('SPUBLISH', channel, origin .. ' log')
end
return {'stored', seq}
