-- A flat table: a header of columns, and an accessor whose __dataTable holds all cells, row after row.
--
--   config.<N>HeaderTable = {field = column}              from 0, and with gaps
--   accessor.__dataTable  = {cells, row keys, groups, Len = rows * stride}
local host, sandbox, pool = ..., require("sandbox"), require("pool")
local flat = {}

local function data_of(accessor)
  if type(accessor) ~= "table" then return nil end
  local data = rawget(accessor, "__dataTable")
  if data == nil and debug.getmetatable(accessor) then
    local ok, served = sandbox.call(function() return accessor.__dataTable end)
    data = ok and served
  end
  return type(data) == "table" and type(rawget(data, 1)) == "table" and data or nil
end

-- Partitions sit one or two levels down, in their family.
local function search(family, depth, found)
  for name, value in next, family do
    if type(name) == "string" and type(value) == "table" then
      local base = name:match("^(.*)HeaderTable$")
      local accessor = base and rawget(family, base .. "Table")
      local data = data_of(accessor)
      if data then
        found[#found + 1] = {name = base, header = value, accessor = accessor, data = data}
      elseif type(accessor) == "table" and next(accessor) == nil and debug.getmetatable(accessor) then
        rawset(family, base .. "Table", "an accessor of another kind")  -- or it would pass for an empty table
      elseif depth < 3 and not name:find("Table$") then
        search(value, depth + 1, found)
      end
    end
  end
  return found
end

local function measure(table_)
  local by_column, stride = {}, 0
  for field, column in next, table_.header do
    if type(field) ~= "string" or math.type(column) ~= "integer" or column < 0
      or column >= host.MAX_COLUMNS or by_column[column] then
      error(("its header puts the field '%s' in column %s"):format(field, column), 0)
    end
    by_column[column], stride = field, math.max(stride, column + 1)
  end
  if stride == 0 then error("its header has no fields", 0) end

  local fields, offsets = {}, {}
  for column = 0, stride - 1 do
    if by_column[column] then
      fields[#fields + 1] = by_column[column]
      offsets[#fields] = column + 1
    end
  end

  local row_keys, length = rawget(table_.data, 2), rawget(table_.data, "Len")
  row_keys = type(row_keys) == "table" and row_keys or {}
  local rows = rawlen(row_keys)
  if rows == 0 and math.type(length) == "integer" and length > 0 then rows = length // stride end
  if length ~= nil and length ~= rows * stride then
    error(("its Len is %s, but %d rows of %d cells make %d"):format(length, rows, stride, rows * stride), 0)
  end
  if rows > host.MAX_CELLS // stride then error(("it has more than %d cells"):format(host.MAX_CELLS), 0) end

  local groups = rawget(table_.data, 3)
  local _, group = next(type(groups) == "table" and groups or {})
  table_.grouping = group and (type(group) == "table" and "nested" or "flat")

  -- The cell of field `i` in row `r`, from 0, is cells[r * stride + offsets[i]].
  table_.fields, table_.offsets, table_.stride, table_.rows = fields, offsets, stride, rows
  table_.cells, table_.row_keys = rawget(table_.data, 1), row_keys
  return table_
end

--- Run a module. Returns its flat table, if it has one, and what it set in `config`.
--- Of several, `name` picks the one that the package entry is named after.
function flat.open(chunk, name)
  local config, globals = sandbox.run(chunk, pool.config())
  local found = search(config, 0, {})
  for _, table_ in ipairs(found) do
    if #found == 1 or table_.name == name then
      table_.config, table_.globals = config, globals
      return measure(table_), config
    end
  end
  return nil, config
end

return flat
