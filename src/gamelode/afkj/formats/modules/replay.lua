-- Reads rows the way the game does, through its accessor. It uses nothing that scan or probe found.
local host = ...
local flats, json, sandbox = require("flat"), require("json"), require("sandbox")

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

--- Write, as a JSON list, the row at each of `paths`. `sizes` has the lengths of each one's lists, by field.
--- An empty path stands for the table's own row key.
return function(chunk, name, paths, sizes)
  local flat, searches = flats.open(chunk, name), sandbox.searches
  for index, path in ipairs(paths) do
    local ok, row = sandbox.call(read_row, flat, #path > 0 and path or {flat.row_keys[index]}, sizes[index])
    if not ok then return {problem = row} end
    host.write((index == 1 and "" or ",") .. json.nested(row))
  end
  return {guessed = sandbox.searches > searches}
end
