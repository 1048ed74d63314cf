-- Lua values as JSON text, byte for byte as orjson writes them.
local host = ...
local json = {}

local concat, find, math_type, next, type = table.concat, string.find, math.type, next, type
local utf8_length, spell = utf8.len, host.spell

local function scalar(value)
  local kind = type(value)
  if kind == "string" then
    if find(value, '^[^\0-\31"\\]*$') and utf8_length(value) then return '"' .. value .. '"' end
    return spell(value)
  elseif kind == "number" then
    return math_type(value) == "integer" and value .. "" or spell(value)
  elseif kind == "boolean" then
    return value and "true" or "false"
  elseif kind == "nil" then
    return "null"
  end
  error("a cell holds a " .. kind, 0)
end

--- A table's key as JSON must have it: as text.
function json.key(key)
  return type(key) == "string" and scalar(key) or '"' .. scalar(key) .. '"'
end

local function deeper(depth)
  if depth == host.MAX_DEPTH then error(("a cell is nested more than %d deep"):format(depth), 0) end
  return depth + 1
end

local function object(map, encode, depth)
  local names, values = {}, {}
  for key, value in next, map do
    local name = type(key) == "string" and key or scalar(key)
    if values[name] ~= nil then error(("a map has the key %s both as text and not"):format(name), 0) end
    names[#names + 1], values[name] = name, value
  end
  table.sort(names)
  for index, name in ipairs(names) do names[index] = scalar(name) .. ":" .. encode(values[name], depth) end
  return "{" .. concat(names, ",") .. "}"
end

-- The length of a list, or nil for a map, by the rule that `shapes.cell_value` explains.
local function list_size(items, array)
  local count, size = 0, 0
  for key in next, items do
    if math_type(key) ~= "integer" or key < 1 then return nil end
    if key > size then size = key end
    count = count + 1
  end
  local holes = size - count
  return holes <= host.MAX_HOLES and (array or holes <= count + 1) and size or nil
end

--- A cell. `array` says that it stands in an array column.
function json.cell(value, depth, array)
  if type(value) ~= "table" then return scalar(value) end
  depth = deeper(depth or 0)
  local size = list_size(value, array)
  return size and json.list(value, 1, size, depth) or object(value, json.cell, depth)
end

function json.list(values, first, last, depth)
  local parts = {}
  for position = first, last do parts[position - first + 1] = json.cell(rawget(values, position), depth) end
  return "[" .. concat(parts, ",") .. "]"
end

--- Any value, with each table as an object. Code, which JSON cannot hold, becomes a list of its type.
function json.nested(value, depth)
  local kind = type(value)
  if kind == "function" then return '["function"]' end
  if kind ~= "table" then return scalar(value) end
  if next(value) == nil and debug.getmetatable(value) then return '["accessor"]' end
  return object(value, json.nested, deeper(depth or 0))
end

return json
