-- Reads rows the way the game does, through its accessor. It uses nothing that scan or probe found.
local host, sandbox = ..., require("sandbox")
local replay = {}

-- A list may be a proxy, and holes hide its end, so it is also read index by index up to `size`.
local function plain(value, size, depth)
  if type(value) ~= "table" or depth == host.MAX_DEPTH then return value end
  local copy = {}
  for key, inner in pairs(value) do copy[key] = plain(inner, 0, depth + 1) end
  for index = 1, size do copy[index] = plain(value[index], 0, depth + 1) end
  return copy
end

local function read_row(flat, path, sizes)
  local row, cells = flat.accessor, {}
  for _, key in ipairs(path) do row = row and row[key] end
  if not row then return nil end
  for _, field in ipairs(flat.fields) do cells[field] = plain(row[field], sizes[field] or 0, 0) end
  return cells
end

--- Row `index`, found by the keys in `path` or else by its row key, and whether table.bseek was called.
--- `sizes` has the lengths of its lists, by field.
function replay.row(flat, index, path, sizes)
  local searches = sandbox.searches
  local ok, row = sandbox.call(read_row, flat, #path > 0 and path or {flat.row_keys[index]}, sizes)
  if not ok then error(row, 0) end
  return row, sandbox.searches > searches
end

return replay
