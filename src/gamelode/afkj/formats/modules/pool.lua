-- The array pool: the lists that all tables share, as a pair {values, starts}.
local host, sandbox, json = ..., require("sandbox"), require("json")
local pool = {MARKER = "\0marker", marker = 1, parts = {}}

local problem = "the package has no Config/Array.luae"
local exported, values, starts, count = {}, {}, {}, 0
local lists = {}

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

local function read(chunk)
  local config, _, result = sandbox.run(chunk, {})
  local pair, place = find_pair(config, "config", 0)
  if not pair then pair, place = find_pair(result, "the module's result", 0) end
  if not pair then error("it yields no pair of values and starts", 0) end

  -- Modules get the original, which they could change. The output comes from these copies.
  local shared_values, shared_starts, stored, last = pair[1], pair[2], 0, 0
  for position, value in next, shared_values do values[position], stored = value, stored + 1 end
  for _ in next, shared_starts do last = last + 1 end
  for n = 1, last do
    local start = rawget(shared_starts, n)
    if math.type(start) ~= "integer" or start < (starts[n - 1] or 1) then
      error(("list %d starts at %s, which is not a rising position"):format(n, start), 0)
    end
    starts[n] = start
  end
  if last == 0 or starts[last] > 2 * stored + host.MAX_HOLES then
    error(("its lists end at position %s, but it has only %d values"):format(starts[last], stored), 0)
  end

  -- One more list, which only the probe refers to.
  rawset(shared_values, starts[last], pool.MARKER)
  rawset(shared_starts, last + 1, starts[last] + 1)
  exported, count, problem = config, last - 1, nil
  pool.marker, pool.place, pool.parts = last, place, {pair, shared_values, shared_starts}
end

--- A pool that cannot be read fails only the tables that refer to it.
function pool.load(chunk)
  local ok, cause = pcall(read, chunk)
  if not ok then pool.refuse(cause) end
end

function pool.refuse(cause)
  problem = "Config/Array.luae could not be read: " .. cause
end

--- A new `config` that holds what the pool's module set.
function pool.config()
  local config = {}
  for name, value in next, exported do config[name] = value end
  return config
end

--- Take out of `config` what `pool.config` put there.
function pool.withdraw(config)
  for name, value in next, exported do
    if rawequal(rawget(config, name), value) then rawset(config, name, nil) end
  end
end

--- Whether a chunk could read the pool while it runs: it would have to name it.
function pool.is_named_in(chunk)
  for name in next, exported do
    if chunk:find(tostring(name), 1, true) then return true end
  end
  return false
end

--- List `reference`, as JSON.
function pool.list(reference)
  local list = lists[reference]
  if list then return list end
  if problem then error("it refers to the array pool, but " .. problem, 0) end
  local n = math.tointeger(reference)
  if not n or n < 1 or n > count then
    error(("it refers to list %s, but the array pool has %d"):format(reference, count), 0)
  end
  list = json.list(values, starts[n], starts[n + 1] - 1, 1)
  lists[n] = list
  return list
end

return pool
