-- Hands Lua tables to Python many values at a time, since each crossing costs more than the value.
local export = {}

local next, type = next, type

--- Of the values from 1 to `size`: the bytes of the strings, and the positions of those that Python cannot
--- take as they are, namely tables, code, and numbers that are not finite.
function export.survey(items, size)
  local bytes, positions = 0, {}
  for position, value in next, items do
    local kind = type(value)
    if kind == "string" then
      bytes = bytes + #value
    elseif kind == "number" and value - value ~= 0 or kind ~= "number" and kind ~= "boolean" then
      if math.type(position) == "integer" and position >= 1 and position <= size then
        positions[#positions + 1] = position
      end
    end
  end
  return bytes, positions
end

function export.count(items)
  local count = 0
  for _ in next, items do count = count + 1 end
  return count
end

--- The stored values from `first` to `last`, and two more, so that Python always gets a tuple.
function export.values(items, first, last)
  local meta = debug.getmetatable(items)
  local function restore(...)
    debug.setmetatable(items, meta)
    return ...
  end
  return restore(table.unpack(debug.setmetatable(items, nil), first, last + 2))
end

return export
