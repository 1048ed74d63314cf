-- Hands Lua tables to Python many values at a time, since each crossing costs more than the value.
local export = {getmetatable = debug.getmetatable}

local next, type = next, type

--- How many values a table stores, the bytes of its strings, and how many of its numbers are not finite.
function export.weigh(items)
  local count, bytes, endless = 0, 0, 0
  for _, value in next, items do
    local kind = type(value)
    if kind == "number" then
      if value - value ~= 0 then endless = endless + 1 end
    elseif kind == "string" then
      bytes = bytes + #value
    end
    count = count + 1
  end
  return count, bytes, endless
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
