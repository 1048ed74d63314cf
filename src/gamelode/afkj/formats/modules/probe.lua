-- Learns a flat table's layout from its accessor's answers, by changing cells and fetching their rows.
local host, sandbox, pool, scan = ..., require("sandbox"), require("pool"), require("scan")
local probe = {}

local MAX_KEYS = 4

local function fill(flat, is_key, row, value)
  for i, offset in ipairs(flat.offsets) do
    if not is_key[i] then rawset(flat.cells, row * flat.stride + offset, value) end
  end
end

local function fetch(flat, keys, row)
  local found = flat.accessor
  for _, i in ipairs(keys) do found = found[rawget(flat.cells, row * flat.stride + flat.offsets[i])] end
  return found
end

-- An emptied row gives the defaults. A row of references to the marker list gives the array columns, and
-- proves that the accessor reads the cells at all. Both change before either is fetched, to defeat caches.
local function ask(emptied, marked, marked_row, keys)
  local layout, is_key = {keys = keys, defaults = {}, arrays = {}}, {}
  for _, i in ipairs(keys) do is_key[i], layout.defaults[i] = true, host.KEY_DEFAULT end
  fill(emptied, is_key, 0, nil)
  fill(marked, is_key, marked_row, pool.marker)

  local row = fetch(emptied, keys, 0)
  for i, field in ipairs(emptied.fields) do
    if not is_key[i] then
      layout.defaults[i] = row[field]
      if layout.defaults[i] == host.KEY_DEFAULT then error(("'%s' is a key too"):format(field), 0) end
    end
  end
  row = fetch(marked, keys, marked_row)
  for i, field in ipairs(emptied.fields) do
    local answer = is_key[i] and pool.marker or row[field]
    if type(answer) == "table" and answer[1] == pool.MARKER then
      layout.arrays[i] = true
    elseif answer ~= pool.marker then
      error(("the accessor did not return the cell that was put in '%s'"):format(field), 0)
    end
  end
  return layout
end

--- The layout, given the key columns; or nil and why not. `open` runs the module afresh.
function probe.layout(open, keys)
  local emptied = open()
  local marked = emptied.rows > 1 and emptied or open()
  local searches = sandbox.searches
  local ok, layout = sandbox.call(ask, emptied, marked, emptied.rows > 1 and 1 or 0, keys)
  if not ok then return nil, layout end
  layout.guessed = sandbox.searches > searches
  return layout
end

local function tell_rows_apart(flat, keys)
  local seen = {}
  for base = 0, (flat.rows - 1) * flat.stride, flat.stride do
    local cells = {}
    for level, i in ipairs(keys) do cells[level] = tostring(rawget(flat.cells, base + flat.offsets[i])) end
    local key = table.concat(cells, "\0")
    if seen[key] then return false end
    seen[key] = true
  end
  return true
end

--- What the key columns could be when no default marks them, likeliest first.
function probe.possible_keys(flat)
  local full, possible = {}, {}
  for i = 1, #flat.fields do
    if #full < 2 * MAX_KEYS and scan.is_full(flat, i) then full[#full + 1] = i end
  end
  local function extend(keys, from, size)
    if #keys < size then
      for at = from, #full do
        local longer = {table.unpack(keys)}
        longer[#longer + 1] = full[at]
        extend(longer, at + 1, size)
      end
    elseif #possible < 2 * MAX_KEYS and scan.is_last_key(flat, keys[size]) and tell_rows_apart(flat, keys) then
      possible[#possible + 1] = keys
    end
  end
  for size = flat.grouping and 2 or 1, MAX_KEYS do extend({}, 1, size) end
  return possible
end

return probe
