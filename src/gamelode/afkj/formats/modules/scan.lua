-- Finds a flat table's defaults among what its accessor holds on to. It calls none of the game's code.
--
-- A layout is {keys = {field number, ...}, defaults = {[field number] = value}, arrays = {[...] = true}}.
local host, pool = ..., require("pool")
local scan = {}

local ROWS_SAMPLED = 256

local getmetatable, getupvalue, next, type = debug.getmetatable, debug.getupvalue, next, type

-- Every table within reach of the accessor, less those whose purpose is known.
local function leftovers(flat)
  local seen, queue, found = {}, {}, {}
  local known = {flat.header, flat.data, flat.cells, flat.row_keys, flat.config, flat.globals}
  for _, part in ipairs(known) do seen[part] = true end
  for _, part in ipairs(pool.parts) do seen[part] = true end
  seen[rawget(flat.data, 3) or flat.data] = true

  local function meet(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      seen[value], queue[#queue + 1] = true, value
    end
  end

  meet(flat.accessor)
  meet(getmetatable(flat.cells))
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      for index = 1, math.huge do
        local name, upvalue = getupvalue(value, index)
        if not name then break end
        meet(upvalue)
      end
    else
      found[#found + 1] = value
      meet(getmetatable(value))
      for _, inner in next, value do meet(inner) end
    end
  end
  return found
end

local function marks_a_key(candidate)
  for _, value in next, candidate do
    if value == host.KEY_DEFAULT then return true end
  end
end

-- An accessor also keeps lists and sets of fields, which would pass for defaults.
local function holds_values(flat, candidate)
  for _, value in next, candidate do
    if value ~= true and rawget(flat.header, value) == nil then return true end
  end
end

-- The layout that `candidate` gives if it is keyed by field (`first` is nil) or by column from `first`.
local function layout_of(flat, candidate, keying, first)
  for key in next, candidate do
    local fits = first and math.type(key) == "integer" and key >= first and key < first + flat.stride
    if not (fits or not first and rawget(flat.header, key)) then return nil end
  end
  local layout = {keying = keying, keys = {}, defaults = {}, arrays = {}}
  for i, field in ipairs(flat.fields) do
    local default = rawget(candidate, first and flat.offsets[i] - 1 + first or field)
    if default == host.KEY_DEFAULT then layout.keys[#layout.keys + 1] = i end
    layout.defaults[i], layout.arrays[i] = default, type(default) == "table" or nil
  end
  return layout
end

--- Whether the field has a cell in every row, as a key column does.
function scan.is_full(flat, i)
  for at = flat.offsets[i], math.min(flat.rows, ROWS_SAMPLED) * flat.stride, flat.stride do
    if rawget(flat.cells, at) == nil then return false end
  end
  return true
end

--- Whether the field repeats the row keys, as the last key column does.
function scan.is_last_key(flat, i)
  local cells, offset, stride = flat.cells, flat.offsets[i], flat.stride
  for row = 1, math.min(#flat.row_keys, ROWS_SAMPLED) do
    if cells[(row - 1) * stride + offset] ~= flat.row_keys[row] then return false end
  end
  return true
end

-- Counting from 0 or from 1 can both fit. The right one puts the mark on the column of the row keys.
-- If both do, the second is the first's `rival`, for the probe to choose between.
local function best_layout(flat, candidate)
  local best, fallback
  for _, keying in ipairs({{"field"}, {"column + 1", 1}, {"column", 0}}) do
    local layout = layout_of(flat, candidate, keying[1], keying[2])
    local last = layout and layout.keys[#layout.keys]
    if last and scan.is_last_key(flat, last) and scan.is_full(flat, layout.keys[1]) then
      if best then best.rival = layout else best = layout end
    end
    fallback = fallback or layout
  end
  return best or fallback
end

--- The fields for which two layouts have another default or another kind of column.
function scan.disputed(flat, one, other)
  local fields = {}
  for i, field in ipairs(flat.fields) do
    local a, b = one.defaults[i], other.defaults[i]
    local same = a == b and math.type(a) == math.type(b) or type(a) == "table" and type(b) == "table"
    if not same or one.arrays[i] ~= other.arrays[i] then fields[#fields + 1] = field end
  end
  return fields
end

--- The distinct layouts that the accessor's tables could mean. There should be exactly one.
function scan.layouts(flat)
  local tables, layouts = leftovers(flat), {}
  for _, marked in ipairs({true, false}) do
    for _, candidate in ipairs(tables) do
      local eligible = marked and marks_a_key(candidate) or not marked and holds_values(flat, candidate)
      local layout = eligible and best_layout(flat, candidate)
      for _, earlier in ipairs(layouts) do
        if layout and #scan.disputed(flat, earlier, layout) == 0 then layout = nil end
      end
      layouts[#layouts + 1] = layout or nil
    end
    if #layouts > 0 then break end
  end
  return layouts
end

--- What the accessor holds, for the report of a table whose defaults were not found.
function scan.describe(flat)
  local lines = {}
  for index, held in ipairs(leftovers(flat)) do
    if index > 16 then break end
    local entries = {}
    for key, value in next, held do
      entries[#entries + 1] = ("%s = %s"):format(type(key) == "table" and "{}" or key, type(value))
    end
    table.sort(entries)
    lines[index] = ("a table of %d {%s}"):format(#entries, table.concat(entries, ", ", 1, math.min(#entries, 4)))
  end
  return table.concat(lines, "; ")
end

return scan
