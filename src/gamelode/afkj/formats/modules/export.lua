-- Hands Lua tables to Python many values at a time, since each crossing costs more than the value.
local export = {}

local next, type = next, type

-- Most cells are small integers or true, and to look one up costs less than to ask for its type.
local PLAIN = {[true] = true}
for number = 1, 1024 do PLAIN[number] = true end

local function survey(items, size)
  local bytes, positions = 0, {}
  for position = 1, size do
    local value = items[position]
    if value and not PLAIN[value] then
      local kind = type(value)
      if kind == "string" then
        bytes = bytes + #value
      elseif kind ~= "number" or value - value ~= 0 then
        positions[#positions + 1] = position - 1
      end
    end
  end
  return bytes, positions, #positions
end

-- Reads what is stored, and not what a metatable would answer.
local function raw(read)
  return function(items, ...)
    local meta = debug.getmetatable(items)
    local function restore(...)
      debug.setmetatable(items, meta)
      return ...
    end
    return restore(read(debug.setmetatable(items, nil), ...))
  end
end

--- Of the values from 1 to `size`: the bytes of the strings; and the places, from 0, of those that Python cannot
--- take as they are (tables, code, and numbers that are not finite), with their count.
export.survey = raw(survey)

--- The values from `first` to `last`.
export.values = raw(table.unpack)

function export.count(items)
  local count = 0
  for _ in next, items do count = count + 1 end
  return count
end

return export
