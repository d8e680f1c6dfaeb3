-- Every operation on the Redis store, each of them atomic. ARGV[1] is a JSON object: `operation`
-- names a function below, and the rest are its arguments. ARGV[2] is a document.
--
--   gustlab:schema       the version of this layout
--   gustlab:room:CODE    hash: epoch, document
--   gustlab:lease:CODE   "address token" of the holder; expires unless renewed
--   gustlab:route:CODE   the address to which a free room's first visitors are sent; expires
--   gustlab:used         sorted set: code by time of last use
--   gustlab:scenes       hash: id to document
--   gustlab:usage        hash: room_bytes, scene_bytes
--   gustlab:nodes        sorted set: address by the time at which it counts as dead
--   gustlab:load         hash: address to number of rooms
--
-- Times are milliseconds on Redis's own clock, so the nodes' clocks need not agree.

local args, document = cjson.decode(ARGV[1]), ARGV[2]
local clock = redis.call("TIME")
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local me = args.address .. " " .. args.token

local function room_key(code) return "gustlab:room:" .. code end
local function lease_key(code) return "gustlab:lease:" .. code end
local function route_key(code) return "gustlab:route:" .. code end

local function used(kind) return tonumber(redis.call("HGET", "gustlab:usage", kind) or 0) end
local function size_of(code) return redis.call("HSTRLEN", room_key(code), "document") end
local function touch(code) redis.call("ZADD", "gustlab:used", now, code) end

local function count_bytes(kind, change)
  if change ~= 0 then redis.call("HINCRBY", "gustlab:usage", kind, change) end
end

local function exists(code)
  local used_at = redis.call("ZSCORE", "gustlab:used", code)
  if not used_at then return false end
  return now - used_at <= args.room_ms or redis.call("EXISTS", lease_key(code)) == 1
end

local function holds(code, epoch)
  return redis.call("GET", lease_key(code)) == me
    and tonumber(redis.call("HGET", room_key(code), "epoch")) == epoch
end

local function take_lease(code)
  redis.call("SET", lease_key(code), me, "PX", args.lease_ms)
  redis.call("DEL", route_key(code))
  touch(code)
  return redis.call("HINCRBY", room_key(code), "epoch", 1)
end

local function put_document(code)
  count_bytes("room_bytes", #document - size_of(code))
  redis.call("HSET", room_key(code), "document", document)
  touch(code)
end

local function delete_room(code)
  count_bytes("room_bytes", -size_of(code))
  redis.call("DEL", room_key(code))
  redis.call("ZREM", "gustlab:used", code)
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

function operations.schema_version()
  redis.call("SET", "gustlab:schema", args.version, "NX")
  return tonumber(redis.call("GET", "gustlab:schema"))
end

function operations.create_room()
  if exists(args.code) then return redis.error_reply("TAKEN code") end
  delete_room(args.code) -- expired, but not yet swept
  if used("room_bytes") + #document > args.limit then return redis.error_reply("FULL store") end
  put_document(args.code)
  return take_lease(args.code)
end

function operations.claim_room()
  if not exists(args.code) then return false end
  local holder = redis.call("GET", lease_key(args.code))
  if holder and holder ~= me then return redis.error_reply("OWNED elsewhere") end
  return { take_lease(args.code), redis.call("HGET", room_key(args.code), "document") }
end

function operations.read_room()
  return exists(args.code) and redis.call("HGET", room_key(args.code), "document")
end

function operations.has_room()
  return exists(args.code)
end

-- Also the node's heartbeat, so a dead node leaves the list just as its leases run out.
function operations.renew()
  local lost, count = {}, 0
  for code, epoch in pairs(args.epochs) do
    if holds(code, epoch) then
      redis.call("PEXPIRE", lease_key(code), args.lease_ms)
      touch(code)
      count = count + 1
    else
      table.insert(lost, code)
    end
  end
  if args.available then list_node(count) end
  return lost
end

function operations.checkpoint()
  if not holds(args.code, args.epoch) then return false end
  local growth = #document - size_of(args.code)
  if growth > 0 and used("room_bytes") + growth > args.limit then
    return redis.error_reply("FULL store")
  end
  put_document(args.code)
  return true
end

function operations.release()
  if holds(args.code, args.epoch) then
    redis.call("DEL", lease_key(args.code))
    touch(args.code)
  end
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

-- One batch, so that Redis is never held up for long. Returns how many rooms it deleted.
function operations.sweep()
  for _, address in ipairs(redis.call("ZRANGEBYSCORE", "gustlab:nodes", "-inf", now)) do
    drop_node(address)
  end
  local deleted = 0
  local old = redis.call("ZRANGEBYSCORE", "gustlab:used", "-inf", now - args.room_ms, "LIMIT", 0, 500)
  for _, code in ipairs(old) do
    if not exists(code) then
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
  local holder = redis.call("GET", lease_key(args.code))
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
