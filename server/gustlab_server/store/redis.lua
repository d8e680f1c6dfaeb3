-- Every operation on the Redis store, each of them atomic. ARGV[1] is a JSON object: `operation`
-- names a function below, and the rest are its arguments. ARGV[2] is a document or a card, or
-- the first of some keys and entries in turn.
--
--   gustlab:schema        the version of this layout
--   gustlab:room:CODE     hash: epoch, document, and the holder unless the room was released
--   gustlab:entries:CODE  hash: key to entry
--   gustlab:lease:CODE    "address token" of the holder; expires unless renewed
--   gustlab:route:CODE    the address to which a free room's first visitors are sent; expires
--   gustlab:untouched     sorted set: the codes of rooms that may expire, by age at their last use
--   gustlab:spare         the same, of rooms that give way
--   gustlab:clock         hash: the store's `age` when the time was `wall`, and when it was `back`
--   gustlab:scenes        hash: id to document
--   gustlab:record:KEY    hash: owner, card, content
--   gustlab:owned:OWNER   set: the keys of an owner's records
--   gustlab:usage         hash: room_bytes, scene_bytes
--   gustlab:erasures      hash: how many deletions were `made`, and `scrubbed` from Redis's log
--   gustlab:nodes         sorted set: address by the time at which it counts as dead
--   gustlab:load          hash: address to number of rooms
--
-- Times are milliseconds on Redis's own clock, so the nodes' clocks need not agree.

local args, document = cjson.decode(ARGV[1]), ARGV[2]
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local me = args.address .. " " .. args.token

local clock = redis.call("HMGET", "gustlab:clock", "age", "wall", "back")
local gap = now - (clock[2] or now)
local age = (clock[1] or 0) + math.min(math.max(gap, 0), args.longest_gap_ms)
-- Nodes call several times in half a lease, so a longer silence means that Redis was away.
local back = math.abs(gap) > args.lease_ms / 2 and now or tonumber(clock[3] or 0)

local function wind_clock()
  redis.call("HSET", "gustlab:clock", "age", age, "wall", now, "back", back)
end

local function room_key(code) return "gustlab:room:" .. code end
local function entries_key(code) return "gustlab:entries:" .. code end
local function lease_key(code) return "gustlab:lease:" .. code end
local function route_key(code) return "gustlab:route:" .. code end
local function record_key(key) return "gustlab:record:" .. key end
local function owned_key(owner) return "gustlab:owned:" .. owner end

local function used(kind) return tonumber(redis.call("HGET", "gustlab:usage", kind) or 0) end
local function size_of(code) return redis.call("HSTRLEN", room_key(code), "document") end

local function count_bytes(kind, change)
  if change ~= 0 then redis.call("HINCRBY", "gustlab:usage", kind, change) end
end

-- Leases run out while Redis is away, so afterwards their holders get time to renew them.
local function holder_of(code)
  return redis.call("GET", lease_key(code))
    or (now - back < args.lease_ms / 2 and redis.call("HGET", room_key(code), "holder"))
end

local function exists(code)
  return size_of(code) > 0 or holder_of(code) ~= false
end

-- Also after the lease has run out, as long as nobody else has claimed the room.
local function holds(code, epoch)
  local room = redis.call("HMGET", room_key(code), "holder", "epoch")
  return room[1] == me and tonumber(room[2]) == epoch
end

local function touch(code)
  redis.call("ZADD", "gustlab:untouched", "XX", age, code)
  redis.call("ZADD", "gustlab:spare", "XX", age, code)
end

-- Afterwards the room neither expires nor gives way.
local function unlist(code)
  redis.call("ZREM", "gustlab:untouched", code)
  redis.call("ZREM", "gustlab:spare", code)
end

local function extend_lease(code)
  redis.call("SET", lease_key(code), me, "PX", args.lease_ms)
  touch(code)
end

local function take_lease(code)
  extend_lease(code)
  redis.call("DEL", route_key(code))
  redis.call("HSET", room_key(code), "holder", me)
  return redis.call("HINCRBY", room_key(code), "epoch", 1)
end

local function put_document(code, bytes)
  count_bytes("room_bytes", #bytes - size_of(code))
  redis.call("HSET", room_key(code), "document", bytes)
end

local function card_of(key) return redis.call("HGET", record_key(key), "card") end

local function delete_record(key)
  local owner = redis.call("HGET", record_key(key), "owner")
  if not owner then return end
  count_bytes("scene_bytes", -#card_of(key) - redis.call("HSTRLEN", record_key(key), "content"))
  redis.call("SREM", owned_key(owner), key)
  redis.call("DEL", record_key(key))
end

local function delete_room(code)
  delete_record(code)
  local size = size_of(code)
  for _, entry in ipairs(redis.call("HVALS", entries_key(code))) do size = size + #entry end
  count_bytes("room_bytes", -size)
  redis.call("DEL", room_key(code), entries_key(code), lease_key(code))
  unlist(code)
end

local function make_space(growth)
  local function fits() return growth <= 0 or used("room_bytes") + growth <= args.limit end
  if fits() then return true end
  for _, code in ipairs(redis.call("ZRANGE", "gustlab:spare", 0, args.most_evictions - 1)) do
    if code ~= args.code and not holder_of(code) then
      delete_room(code)
    elseif code ~= args.code and not args.spare then
      put_document(code, "")
      redis.call("ZREM", "gustlab:spare", code)
    end
    if fits() then return true end
  end
  return false
end

local function list_node(load)
  redis.call("ZADD", "gustlab:nodes", now + args.lease_ms, args.address)
  redis.call("HSET", "gustlab:load", args.address, load)
end

local function drop_node(address)
  redis.call("ZREM", "gustlab:nodes", address)
  redis.call("HDEL", "gustlab:load", address)
end

local function is_live(address)
  return tonumber(redis.call("ZSCORE", "gustlab:nodes", address) or 0) > now
end

-- The choice is counted at once, so that a burst of new rooms spreads between two heartbeats.
local function least_loaded_node()
  local best, best_load = false, math.huge
  for _, address in ipairs(redis.call("ZRANGEBYSCORE", "gustlab:nodes", "(" .. now, "+inf")) do
    local load = tonumber(redis.call("HGET", "gustlab:load", address))
    if load < best_load then best, best_load = address, load end
  end
  if best then redis.call("HINCRBY", "gustlab:load", best, 1) end
  return best
end

local operations = {}

-- Layout 1 listed all rooms by their last use. Nothing tells which of them hold work, so all stay.
function operations.schema_version()
  local found = tonumber(redis.call("GET", "gustlab:schema") or 0)
  if found >= args.version then return found end
  redis.call("DEL", "gustlab:used")
  redis.call("SET", "gustlab:schema", args.version)
  return args.version
end

function operations.create_room()
  if redis.call("EXISTS", room_key(args.code)) == 1 then return redis.error_reply("TAKEN code") end
  if not make_space(#document) then return redis.error_reply("FULL store") end
  put_document(args.code, document)
  if args.untouched then redis.call("ZADD", "gustlab:untouched", age, args.code) end
  if args.spare then redis.call("ZADD", "gustlab:spare", age, args.code) end
  return take_lease(args.code)
end

function operations.read_room()
  return redis.call("HGET", room_key(args.code), "document")
end

function operations.peek_room()
  return size_of(args.code) > 0
    and { operations.read_room(), redis.call("HGETALL", entries_key(args.code)) }
end

function operations.claim_room()
  wind_clock()
  local holder = holder_of(args.code)
  if holder and holder ~= me then return redis.error_reply("OWNED elsewhere") end
  local room = operations.peek_room()
  return room and { take_lease(args.code), room[1], room[2] }
end

function operations.has_room()
  return exists(args.code)
end

-- Also the node's heartbeat, so a dead node leaves the list just as its leases run out.
function operations.renew()
  wind_clock()
  local taken, missing, count = {}, {}, 0
  for code, epoch in pairs(args.epochs) do
    if holds(code, epoch) then
      extend_lease(code)
      count = count + 1
    else
      table.insert(redis.call("EXISTS", room_key(code)) == 1 and taken or missing, code)
    end
  end
  if args.available then list_node(count) end
  return { taken, missing }
end

function operations.checkpoint()
  if not holds(args.code, args.epoch) then return false end
  if not make_space(#document - size_of(args.code)) then return redis.error_reply("FULL store") end
  put_document(args.code, document)
  if not args.untouched then
    unlist(args.code)
  elseif args.spare and redis.call("ZSCORE", "gustlab:untouched", args.code) then
    redis.call("ZADD", "gustlab:spare", age, args.code)
  end
  return true
end

function operations.append()
  if not holds(args.code, args.epoch) then return false end
  local key, size = entries_key(args.code), 0
  for i = 3, #ARGV, 2 do size = size + #ARGV[i] end
  if not make_space(size) then return redis.error_reply("FULL store") end
  for i = 2, #ARGV, 2 do
    size = size - redis.call("HSTRLEN", key, ARGV[i])
    redis.call("HSET", key, ARGV[i], ARGV[i + 1])
  end
  count_bytes("room_bytes", size)
  unlist(args.code)
  return true
end

function operations.release()
  if not holds(args.code, args.epoch) then return end
  if size_of(args.code) == 0 then return delete_room(args.code) end
  redis.call("DEL", lease_key(args.code))
  redis.call("HDEL", room_key(args.code), "holder")
  touch(args.code)
end

function operations.save_scene()
  if redis.call("HEXISTS", "gustlab:scenes", args.id) == 1 then return end
  if used("scene_bytes") + #document > args.limit then return redis.error_reply("FULL store") end
  redis.call("HSET", "gustlab:scenes", args.id, document)
  count_bytes("scene_bytes", #document)
end

function operations.load_scene()
  return redis.call("HGET", "gustlab:scenes", args.id)
end

function operations.add_record()
  if card_of(args.key) or (args.of_room and not exists(args.key)) then return false end
  if args.of_owner and not card_of(args.owner) then return false end
  local size = #document + #ARGV[3]
  if used("scene_bytes") + size > args.limit then return redis.error_reply("FULL store") end
  redis.call("HSET", record_key(args.key), "owner", args.owner, "card", document, "content", ARGV[3])
  redis.call("SADD", owned_key(args.owner), args.key)
  count_bytes("scene_bytes", size)
  return true
end

function operations.change_card()
  if card_of(args.key) ~= document then return false end
  local growth = #ARGV[3] - #document
  if args.limit and growth > 0 and used("scene_bytes") + growth > args.limit then
    return redis.error_reply("FULL store")
  end
  redis.call("HSET", record_key(args.key), "card", ARGV[3])
  count_bytes("scene_bytes", growth)
  return true
end

function operations.delete_record()
  if card_of(args.key) ~= document then return false end
  if holder_of(args.key) then return redis.error_reply("OWNED elsewhere") end
  for _, key in ipairs(redis.call("SMEMBERS", owned_key(args.key))) do delete_record(key) end
  delete_room(args.key)
  if args.scrub then redis.call("HINCRBY", "gustlab:erasures", "made", 1) end
  return true
end

-- Notes that the first `done` erasures have left the log. Returns the latest, unless it has too.
function operations.scrub()
  local counts = redis.call("HMGET", "gustlab:erasures", "made", "scrubbed")
  local made, scrubbed = tonumber(counts[1] or 0), tonumber(counts[2] or 0)
  if args.done > scrubbed then redis.call("HSET", "gustlab:erasures", "scrubbed", args.done) end
  return made > math.max(scrubbed, args.done) and made
end

local function cards_of(keys)
  local cards = {}
  for i, key in ipairs(keys) do cards[i] = card_of(key) or "" end
  return cards
end

function operations.read_cards()
  return cards_of(args.keys)
end

function operations.list_cards()
  return cards_of(redis.call("SMEMBERS", owned_key(args.owner)))
end

function operations.read_content()
  return redis.call("HGET", record_key(args.key), "content")
end

function operations.keep_room()
  unlist(args.code)
end

-- One batch, so that Redis is never held up for long. Returns how many rooms it deleted.
function operations.sweep()
  wind_clock()
  for _, address in ipairs(redis.call("ZRANGEBYSCORE", "gustlab:nodes", "-inf", now)) do
    drop_node(address)
  end
  local deleted = 0
  local old = redis.call("ZRANGEBYSCORE", "gustlab:untouched", "-inf", age - args.room_ms, "LIMIT", 0, 500)
  for _, code in ipairs(old) do
    if not holder_of(code) then
      delete_room(code)
      deleted = deleted + 1
    end
  end
  return deleted
end

-- A room without a holder is promised to one node for a moment, so that a whole class which
-- arrives at once meets there. The promise is advice; only the lease decides.
function operations.route()
  if args.code == cjson.null then return least_loaded_node() end
  local holder = holder_of(args.code)
  if holder then return string.match(holder, "^%S+") end
  if not exists(args.code) then return false end
  local address = redis.call("GET", route_key(args.code))
  if address and is_live(address) then return address end
  address = least_loaded_node()
  if address then redis.call("SET", route_key(args.code), address, "PX", args.lease_ms) end
  return address
end

function operations.offer()
  if args.available then list_node(0) else drop_node(args.address) end
end

return operations[args.operation]()
