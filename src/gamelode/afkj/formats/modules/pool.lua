-- The array pool as modules see it: a pair {values, starts}, somewhere in their `config`.
local sandbox = require("sandbox")
local pool = {MARKER = "\0marker", marker = 1, parts = {}}

local exported = {}

local function is_pair(value)
  return type(rawget(value, 1)) == "table" and type(rawget(value, 2)) == "table"
end

-- The name under which the game keeps the pair is not known, so look for it.
local function find_pair(value, path, depth)
  if type(value) ~= "table" or depth > 3 then return nil end
  if is_pair(value) then return value, path end
  for name, inner in next, value do
    local pair, place = find_pair(inner, path .. "." .. tostring(name), depth + 1)
    if pair then return pair, place end
  end
end

--- Run the pool's module. Returns the values, the starts, and where they were found.
function pool.load(chunk)
  local config, _, result = sandbox.run(chunk, {})
  local pair, place = find_pair(config, "config", 0)
  if not pair then pair, place = find_pair(result, "the module's result", 0) end
  if not pair then error("it yields no pair of values and starts", 0) end
  exported, pool.parts = config, {pair, pair[1], pair[2]}
  return pair[1], pair[2], place
end

--- Append list number `marker` at position `start`. Only the probe refers to it.
function pool.add_marker(marker, start)
  rawset(pool.parts[2], start, pool.MARKER)
  rawset(pool.parts[3], marker + 1, start + 1)
  pool.marker = marker
end

--- A new `config` that holds what the pool's module set.
function pool.config()
  local config = {}
  for name, value in next, exported do config[name] = value end
  return config
end

--- Take out of `config` what `pool.config` put there. Returns whether `chunk` names any of it, as it would
--- have to in order to read it.
function pool.withdraw(config, chunk)
  local named = false
  for name, value in next, exported do
    if rawequal(rawget(config, name), value) then rawset(config, name, nil) end
    named = named or chunk:find(tostring(name), 1, true) ~= nil
  end
  return named
end

return pool
