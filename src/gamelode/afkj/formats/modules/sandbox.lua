-- Runs the game's code with few globals and a budget of instructions.
local host = ...
local sandbox = {searches = 0}

local PURE = {
  "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget",
  "rawlen", "rawset", "select", "tonumber", "tostring", "type",
}

-- A module's values are garbage as soon as it is read. If they are freed then, the next module gets memory that is
-- still in the processor's cache. In this mode that costs little, since the pool is not searched each time.
collectgarbage("generational", 100)

-- All modules share the metatable of strings, so none may reach it.
getmetatable("").__metatable = false

local function copy(library)
  local private = {}
  for name, value in pairs(library) do private[name] = value end
  return private
end

-- A finalizer would run during some other module, and outside any budget.
local function setmetatable_without_gc(object, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("it sets a __gc finalizer", 0) end
  return setmetatable(object, meta)
end

-- The stock xpcall runs its handler inside the hook that raised the error, where no budget applies.
local function xpcall_after_unwinding(action, handler, ...)
  local results = table.pack(pcall(action, ...))
  if results[1] then return table.unpack(results, 1, results.n) end
  return false, handler(results[2])
end

local function isnumber(value) return type(value) == "number" end

-- The signature of the game's table.bseek is not known. This is a guess that also works on unsorted lists,
-- and `sandbox.searches` tells callers whether an answer rested on it.
local positions = setmetatable({}, {__mode = "k"})
local function bseek(list, wanted)
  sandbox.searches = sandbox.searches + 1
  local position = positions[list]
  if not position then
    position = {}
    for index = #list, 1, -1 do position[list[index]] = index end
    positions[list] = position
  end
  return position[wanted]
end

local ONLY_THESE = {
  __metatable = false,
  __index = function(_, name) error(("it reads the unknown global '%s'"):format(name), 0) end,
}

local function environment(config)
  local globals = {
    config = config, isnumber = isnumber, setmetatable = setmetatable_without_gc, xpcall = xpcall_after_unwinding,
    math = copy(math), string = copy(string), table = copy(table),
  }
  for _, name in ipairs(PURE) do globals[name] = _G[name] end
  globals._G, globals.table.bseek = globals, bseek
  globals.math.random, globals.math.randomseed, globals.string.dump = nil
  return setmetatable(globals, ONLY_THESE)
end

-- From here on every instruction fails, so that no pcall can carry on.
local function exhausted()
  debug.sethook(exhausted, "", 1)
  error(("it did not finish within %d million instructions"):format(host.MAX_INSTRUCTIONS // 1000000), 0)
end

--- Call `action`, which reaches the game's code, within the budget. Returns what pcall would.
function sandbox.call(action, ...)
  local thread = coroutine.create(action)
  debug.sethook(thread, exhausted, "", host.MAX_INSTRUCTIONS)
  local ok, result = coroutine.resume(thread, ...)
  if not ok and type(result) ~= "string" then result = "it raised a " .. type(result) end
  return ok, result
end

--- Run a chunk afresh. Returns the `config` that it leaves, its globals, and its own result.
function sandbox.run(chunk, config)
  collectgarbage("step")
  local globals = environment(config)
  local module, problem = load(chunk, "=Lua", "bt", globals)
  if not module then error("it is not a Lua 5.4 chunk (" .. problem .. ")", 0) end
  local ok, result = sandbox.call(module)
  if not ok then error(result, 0) end
  config = rawget(globals, "config")
  return type(config) == "table" and config or {}, globals, result
end

return sandbox
