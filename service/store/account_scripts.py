"""The scripts of `accounts.py`, which describes the two hashes."""

from service.store.database import Script

CREATE = Script("""#!lua
local player, account, life, name, plays = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]
if plays == '' then
  redis.call('HSET', player, 'name', name, unpack(ARGV, 4))
else
  redis.call('HSET', player, 'name', name)
  redis.call('HSET', account, 'plays', plays, unpack(ARGV, 4))
end
redis.call('PEXPIRE', player, life)
redis.call('PEXPIRE', account, life)
""")
READ = Script("""#!lua flags=no-writes
return {redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2]),
  redis.call('PTTL', KEYS[1]), redis.call('PTTL', KEYS[2])}
""")
KEEP = Script("""#!lua flags=allow-oom
redis.call('PERSIST', KEYS[1])
redis.call('PERSIST', KEYS[2])
""")


def _change(body: str, flags: str = "") -> Script:
    """It runs only while the account exists and, if a token asks, while that is a full one that
    stands. So nothing that was on its way outlives a recovery, a suspension or an erasure.
    """
    return Script(f"""#!lua {flags}
local player, account, a = KEYS[1], KEYS[2], {{unpack(ARGV, 4)}}
local full = redis.call('HEXISTS', account, 'plays') == 1 and account or player
if redis.call('HEXISTS', player, 'name') == 0
    or ARGV[3] ~= '' and redis.call('HEXISTS', full, 'token:' .. ARGV[3]) == 0 then
  return 0
end
local function announce()
  redis.pcall('PUBLISH', ARGV[1], ARGV[2])
end
local function each(key, kind, act)
  for _, field in ipairs(redis.call('HKEYS', key)) do
    if string.sub(field, 1, #kind) == kind then
      act(field, string.sub(field, #kind + 1))
    end
  end
end
local function move(from, kind, to, new_kind)
  each(from, kind, function(field, id)
    redis.call('HSET', to, new_kind .. id, redis.call('HGET', from, field))
    redis.call('HDEL', from, field)
  end)
end
local function has_recovery(expected)
  return (redis.call('HGET', account, 'recovery') or '') == expected
end
{body}
local life = redis.call('PTTL', player)
if life > 0 then
  redis.call('PEXPIRE', account, life)
else
  redis.call('PERSIST', account)
end
return 1
""")


RENAME = _change("""
if redis.call('HGET', player, 'name') ~= a[1] then
  redis.call('HSET', player, 'name', a[1])
  announce()
end""")
# Release 1.0 leaves the label behind when it revokes a token.
ADD_TOKEN = _change("""
each(account, 'label:', function(field, id)
  if redis.call('HEXISTS', full, 'token:' .. id) + redis.call('HEXISTS', account, 'scoped:' .. id)
      == 0 then
    redis.call('HDEL', account, field)
  end
end)
redis.call('HSET', a[1] == 'token:' and full or account, a[1] .. a[2], a[3])
if a[4] ~= '' then
  redis.call('HSET', account, 'label:' .. a[2], a[4])
end""")
REMOVE_TOKEN = _change(
    """
if redis.call('HDEL', full, 'token:' .. a[1])
    + redis.call('HDEL', account, 'scoped:' .. a[1], 'held:' .. a[1], 'label:' .. a[1]) > 0 then
  announce()
end""",
    "flags=allow-oom",
)
SET_RECOVERY = _change("""
if not has_recovery(a[1]) then
  return 0
end
redis.call('HSET', account, 'recovery', a[2])
redis.call('PERSIST', player)
announce()""")
RECOVER = _change(
    """
if not has_recovery(a[1]) or redis.call('HEXISTS', account, 'suspended') == 1 then
  return 0
end
each(full, 'token:', function(field) redis.call('HDEL', full, field) end)
for _, kind in ipairs({'scoped:', 'label:'}) do
  each(account, kind, function(field) redis.call('HDEL', account, field) end)
end
redis.call('HSET', full, 'token:' .. a[2], a[3])
if a[4] ~= '' then
  redis.call('HSET', account, 'label:' .. a[2], a[4])
end
announce()""",
    "flags=allow-oom",
)
SUSPEND = _change(
    """
redis.call('HSETNX', account, 'suspended', a[1])
move(full, 'token:', account, 'held:')
announce()""",
    "flags=allow-oom",
)
UNSUSPEND = _change(
    """
move(account, 'held:', full, 'token:')
redis.call('HDEL', account, 'suspended')
announce()""",
    "flags=allow-oom",
)
ERASE = _change(
    """
if not has_recovery(a[1]) then
  return 0
end
redis.call('DEL', player, account, KEYS[3])
announce()""",
    "flags=allow-oom",
)
DROP = Script("#!lua flags=allow-oom\nreturn redis.call('DEL', unpack(KEYS))")
