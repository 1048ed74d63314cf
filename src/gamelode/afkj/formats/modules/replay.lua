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

local function read_row(flat, path, sizes, cells, base)
  local row = flat.accessor
  for _, key in ipairs(path) do row = row and row[key] end
  if not row then return false end
  for i, field in ipairs(flat.fields) do
    local cell = row[field]
    cells[base + i] = type(cell) == "table" and plain(cell, sizes[base + i] or 0, 0) or cell
  end
  return true
end

--- The cells of the `count` rows after row `skipped`, end to end; which of those rows were not found, from 0;
--- and whether table.bseek was called. `keys` has their key cells end to end, or none to use the row keys.
--- `sizes` has the lengths of their lists, by cell.
function replay.rows(flat, skipped, count, keys, sizes)
  local cells, lost, searches, levels = {}, {}, sandbox.searches, #keys // count
  for row = 0, count - 1 do
    local path = table.move(keys, row * levels + 1, (row + 1) * levels, 1, {flat.row_keys[skipped + row + 1]})
    local ok, found = sandbox.call(read_row, flat, path, sizes, cells, row * #flat.fields)
    if not ok then error(found, 0) end
    if not found then lost[#lost + 1] = row end
  end
  return cells, lost, sandbox.searches > searches
end

return replay
