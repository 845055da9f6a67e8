"""What a Redis user must be allowed. docs/redis.md has an ACL that allows it."""

from service.store import keys
from service.store.database import Database, Script

_KEY = "cardtable:{0}:any"
_CHANNELS = (keys.CHANGES_CHANNEL, keys.DUE_CHANNEL)

# One command stands for each category. None of them is run.
GAMES = (
    *(f"SUBSCRIBE {channel}" for channel in _CHANNELS),
    *(f"PUBLISH {channel} _" for channel in _CHANNELS),
    f"SSUBSCRIBE {_KEY}",
    f"SPUBLISH {_KEY} _",
    f"XADD {_KEY} _ _ _",
    f"XRANGE {_KEY} _ _",
    f"HSET {_KEY} _ _",
    f"ZADD {_KEY} 0 _",
    f"SET {_KEY} _",
    f"PERSIST {_KEY}",
)
REPLICAS = ("WAIT 0 0",)
QUEUE = ("RPUSH rq:any _", "SADD rq:any _", "HSET rq:any _ _", "ZADD rq:any 0 _", "MULTI")

# Some hosted servers lack acl_check_cmd. What cannot be checked counts as allowed.
_DENIED = Script("""#!lua flags=no-writes
local denied = {}
for place, command in ipairs(ARGV) do
  local words = {}
  for word in string.gmatch(command, '%S+') do
    table.insert(words, word)
  end
  local checked, allowed = pcall(function() return redis.acl_check_cmd(unpack(words)) end)
  if checked and not allowed then
    table.insert(denied, place)
  end
end
return denied
""")


def denied(database: Database, commands: tuple[str, ...]) -> list[str]:
    """Those that some primary would refuse, each as its name and its key or channel."""
    places = {
        place
        for partition in database.shards()
        for place in database.run(_DENIED, partition, [], commands, durable=False)
    }
    named = (" ".join(commands[place - 1].split()[:2]) for place in sorted(places))
    return [each.replace(_KEY, "cardtable:*").replace(":any", ":*") for each in named]
